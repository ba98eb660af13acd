"""One analysis: from the files that mention the API to the facts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from flake8_interactions.flow import suspects
from flake8_interactions.flow.facts import Facts, Queries, Untraced, Words
from flake8_interactions.flow.freezing import Freezer
from flake8_interactions.flow.graph import Graph
from flake8_interactions.flow.link import Linker, Source
from flake8_interactions.flow.narrowing import Comparison
from flake8_interactions.flow.questions.branches import without_contradictions
from flake8_interactions.flow.reach import FAR, IMPORTERS, READERS
from flake8_interactions.flow.scope import is_test_path
from flake8_interactions.flow.strings import Appended
from flake8_interactions.sources.prefilter import has_legacy_name, reads_outputs
from flake8_interactions.sources.project import Project


class Analysis(NamedTuple):
    facts: Facts
    tied: set[str]  # The files that use the API, as far as their own code shows.
    failures: dict[str, str]  # By path, why a file could not be checked. Queries may add to it.


def analyse(
    project: Project, seeds: Iterable[str], with_legacy_names: Sequence[str], words: Words, *, is_retry: bool
) -> Analysis:
    """A file of the second kind is looked at if it imports one that is tied to the API."""
    linker = Linker(project, words, Graph(is_retry=is_retry))
    waiting = [*with_legacy_names]
    for file in (file for path in seeds for file in linker.files_in(path)):
        if file.is_seed:
            file.load()
        elif has_legacy_name(file.code.encode(errors="replace")):
            waiting.append(file.path)
    tracer = Tracer(linker, waiting)
    tracer.settle()
    freezer = Freezer(linker)
    found = [*tracer.untraced(freezer), *freezer.facts()]
    facts = Facts(project, linker.programs, without_contradictions(found, freezer), freezer)
    return Analysis(facts, {file.path for file in tracer.tied}, linker.failures)


class Tracer:
    """Moves the labels forward, and asks backward from each legacy name that they have not reached."""

    def __init__(self, linker: Linker, with_legacy_names: Sequence[str]) -> None:
        self.linker, self.graph = linker, linker.graph
        self.waiting = dict.fromkeys(with_legacy_names)
        self.tests = dict.fromkeys(filter(is_test_path, with_legacy_names))
        self.tied: dict[Source, None] = {}
        self.watched: dict[Source, int] = {}  # Those and their importers, with how many of its suspects are traced.
        self.readers: dict[Source, None] = {}  # Two imports from those. They get no GIA002.
        self._noted = 0

    def settle(self) -> None:
        graph, size = self.graph, -1
        while size != graph.steps:
            size = graph.steps
            self._decide()
            for note in graph.notes[self._noted :]:
                self._noted += 1
                if isinstance(note, Comparison) and isinstance(note.unit, Source) and note.unit.is_examined:
                    suspects.trace_comparison(graph, note)
            self._find_ties()
            self._trace_parses()
            for file, done in self.watched.items():
                self.watched[file] = len(file.suspects)
                for load in file.suspects[done:]:
                    graph.demand(load.source, 0 if load.receivers else FAR)
            self._decide()

    def _decide(self) -> None:
        self.graph.solve()
        while self.graph.decisions:
            self.graph.decisions.popleft()()
            self.graph.solve()

    def _trace_parses(self) -> None:
        """A buffer may be kept in a list or an object, which is not tracked for that."""
        growths = (note for note in self.graph.notes if isinstance(note, Appended) and suspects.has_api(note.cell))
        programs = {note.node.program for note in growths}
        for file in self.linker.loaded:
            for result in () if programs.isdisjoint(file.programs) else file.parses:
                self.graph.demand(result, FAR)

    def _find_readers(self, tied: set[str]) -> None:
        """A reader need import nothing of the API: a file between the two may hand it a reply, or a client."""
        linker, project = self.linker, self.linker.project
        between = {*tied, *(other for path in tied for other in project.importers(path))} if self.waiting else ()
        for path in sorted(filterfalse(is_test_path, between)):
            nearby = [] if linker.file(path).place.is_hub else project.imports(path) + project.importers(path)
            readers = (other for other in nearby if other in self.waiting and reads_outputs(linker.text_of(other)))
            for reader in filterfalse(is_test_path, readers):
                self.readers |= dict.fromkeys(linker.load(reader))
                for file in linker.load(path):
                    file.link_all()
        for file in self.readers:
            file.examine()
            for load in file.suspects:
                self.graph.demand(load.source, 0 if load.receivers else FAR | IMPORTERS | READERS)

    def _find_ties(self) -> None:
        fresh = [file for file in self.linker.loaded if file not in self.tied and suspects.is_tied(file)]
        self.tied |= dict.fromkeys(fresh)
        paths = {file.path for file in fresh if not file.place.is_hub}
        self.waiting |= dict.fromkeys(f.path for f in self.linker.loaded if f.suspects and f not in self.watched)
        importers = self.linker.project.importing(paths, self.waiting) if paths else []
        for file in *fresh, *(file for path in importers for file in self.linker.load(path)):
            self.waiting.pop(file.path, None)
            self.watched.setdefault(file, 0)
            file.examine()
            file.link_all()
        self._find_readers(paths)
        self._find_doubles()

    def _find_doubles(self) -> None:
        """A test may stand in for the server behind code that only gets the replies from a file that is tied."""
        holding = [file.path for file in self.linker.loaded if not file.place.distance and not file.is_test]
        for path in self.linker.project.importing(holding, self.tests):
            del self.tests[path]
            for file in self.linker.load(path):
                file.examine()

    def untraced(self, queries: Queries) -> Iterator[Untraced]:
        for file in self.watched:
            yield from suspects.untraced_reads(self.graph, file, queries)
        for note in [*self.graph.notes]:
            if isinstance(note, Comparison) and note.unit in self.watched:
                yield from suspects.untraced_names(self.graph, note)
