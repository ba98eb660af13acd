"""Imports: the files of the project, each loaded when a value leads into it."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable

from flake8_interactions import schema
from flake8_interactions.findings import UncheckableError, cause_of
from flake8_interactions.flow.build.definitions import lower_programs
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.externals import SDK_PREFIXES, SDK_TYPES, External
from flake8_interactions.flow.files import Capture, File
from flake8_interactions.flow.graph import FAR, FILES, Cell, Graph, Label, Supply
from flake8_interactions.flow.heap import Allocation, Load, Name, default_to_unknown, load
from flake8_interactions.flow.models.functions import FUNCTIONS
from flake8_interactions.flow.models.library import LIBRARY
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.sources.documents import is_python, suffix_of
from flake8_interactions.sources.prefilter import has_word, may_start_flow, mentions_api
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.languages import JAVASCRIPT, PYTHON, Language, language_of
from flake8_interactions.syntax.parsing import parse

GLOBALS = {name.partition(".")[0] for name in FUNCTIONS}
DEFAULT = "default"
STARS = (b"export *", b"export*", b"import *\n", b"import *\r", b"import * ", b"...require(")
TEST_PATH = re.compile(r"(?:^|[/\\._-])(?:tests?|spec|conftest|__tests__|__mocks__)[/\\._-]")
TEST_LIBRARIES = ("unittest", "pytest", "mock", "respx", "responses", "vitest", "@jest", "sinon", "nock", "node:test")


class Linker:
    def __init__(self, project: Project) -> None:
        self.project, self.graph = project, Graph()
        self.files: dict[tuple[str, Language], Source] = {}
        self.loaded: list[Source] = []
        self.failures: dict[str, str] = {}
        self.libraries: dict[str, External] = {}
        self.members: dict[str, int] = {}  # The names that hold tracked labels, which any loaded file may read.
        self.mentions: dict[bytes, list[Source]] = defaultdict(list)

    def file(self, path: str, language: Language | None = None) -> Source:
        key = path, language or (PYTHON if is_python(path) else JAVASCRIPT)
        return self.files.get(key) or self.files.setdefault(key, Source(self, *key))

    def load(self, path: str) -> list[Source]:
        """A page or a notebook may have code in both languages."""
        try:
            languages = dict.fromkeys(map(language_of, self.project.document(path).snippets))
        except UncheckableError as error:
            self.failures[path] = cause_of(error)
            return []
        files = [self.file(path, language) for language in languages]
        for file in files:
            file.load()
        return files


class Module(Allocation):
    """A file's top-level names."""

    is_found_by_name = True

    def __init__(self, file: Source) -> None:
        super().__init__(Shape.DEFINITION, None, file)
        self.file, self.copied = file, Cell()

    def field(self, key: Name) -> Cell:
        is_new = key not in self.fields
        cell = super().field(key)
        if is_new and self.file.is_loaded:
            self.export(key)
        return cell

    def export(self, key: Name) -> None:
        variables = self.file.scope.variables
        for name in variables if key is Key.ALL else [key]:
            variable = variables.get(name) if isinstance(name, str) else None
            if variable and variable.bindings:
                self.unit.graph.copy(self.file.cell_of(variable), self.fields[key])

    def supply(self, key: Name, reach: int) -> None:
        file, graph = self.file, self.unit.graph
        if isinstance(key, str) and (submodule := file.submodule(key)):
            graph.put(self.fields[key], submodule.module)
        if reach & FILES and not file.is_loaded and suffix_of(file.path):
            text = file.linker.project.search_text(file.path)
            if not isinstance(key, str) or key == DEFAULT or has_word(text, key) or _passes_all(text):
                graph.tasks.append(file.load)
        if key != DEFAULT:
            default_to_unknown(file, self.fields[key], None, reach)


def _passes_all(text: bytes) -> bool:
    return any(star in text for star in STARS if star != b"import * " or b"import * as" not in text)


class Source(File):
    def __init__(self, linker: Linker, path: str, language: Language) -> None:
        super().__init__(linker.graph, path, language)
        self.linker, self.module = linker, Module(self)
        self.is_loaded = self.is_examined = False
        self.imports: list[ir.Import] = []
        self._unlinked: list[Callable[[], None]] | None = []  # None once its imports are resolved as they come.
        self._exported: set[tuple[str, str | None]] = set()
        self._stars: Cell | None = None

    def load(self) -> None:
        if self.is_loaded:
            return
        self.is_loaded = True
        project = self.linker.project
        try:
            snippets = [s for s in project.document(self.path).snippets if language_of(s) is self.language]
            self.programs = [parse(s, ir.Scope(None, None) if s.has_own_names else self.scope) for s in snippets]
        except (UncheckableError, RecursionError) as error:
            self.fail(error)
            return
        code = "\n".join(snippet.code for snippet in snippets)
        self.imports_sdk = "genai" in code and re.search(schema.SDK_IMPORT, code) is not None
        self.is_test = TEST_PATH.search(os.sep.join(self.path.split(os.sep)[-2:])) is not None
        self.linker.loaded.append(self)
        lower_programs(self)
        for key in [*self.module.fields]:
            self.module.export(key)
        if (default := self.scope.variables.get(DEFAULT)) and self.module.copied:  # module.exports = {a, b}
            self.graph.copy(self.cell_of(default), self.module.copied)
        for word in self.top.index():
            self.linker.mentions[word].append(self)
        for name, reach in self.linker.members.items():
            self.wake_member(name, reach) if name in code else None
        if mentions_api(code.encode(errors="replace")):
            self.examine()

    def examine(self) -> None:
        """Lower each function in which a value of the API may start, or a legacy name stands."""
        if not self.is_examined:
            self.is_examined = True
            self.graph.tasks.append(lambda: self.top.wake_where(may_start_flow))

    def fail(self, error: Exception) -> None:
        self.linker.failures[self.path] = cause_of(error)

    def unknown(self, node: ir.Node | None) -> Label:
        return External(LIBRARY, self, node, ".")

    def library(self, name: str) -> Label:
        name = name.replace(f".{DEFAULT}", "")
        if name not in self.linker.libraries:
            owner, _, word = name.rpartition(".")
            parent = self.library(owner) if owner else None
            made = parent.child(word) if isinstance(parent, External) else External(LIBRARY, self, None, name)
            self.linker.libraries[name] = made
        return self.linker.libraries[name]

    # What it imports

    def note_import(self, node: ir.Import) -> None:
        self.imports.append(node)
        self.is_test |= node.specifier.partition(".")[0].partition("/")[0] in TEST_LIBRARIES
        self.is_tied |= SDK_TYPES.match(f"{node.specifier}.{node.member_name}") is not None

    def imported(self, node: ir.Node, specifier: str, member: str | None) -> Cell:
        cell = Cell()
        if schema.NODE_PACKAGE in specifier:  # Also from a CDN, or with a version.
            specifier = schema.NODE_PACKAGE
        if f"{specifier}.{member}".startswith(SDK_PREFIXES):
            self.graph.put(cell, self.library(f"{specifier}.{member}" if member else specifier))
        else:
            self._on_demand(cell, lambda: self._link(node, specifier, member, cell))
        return cell

    def _on_demand(self, cell: Cell, link: Callable[[], None]) -> None:
        waiting = [link]

        def once(*_: object) -> None:
            if waiting:
                waiting.pop()()

        if self._unlinked is None:
            once()
        else:
            self._unlinked.append(once)
            Supply(cell, once)

    def link_all(self) -> None:
        """Another file has a tracked name, which this one may import."""
        unlinked, self._unlinked = self._unlinked, None
        for link in unlinked or ():
            link()

    def _resolve(self, specifier: str) -> Source | None:
        path = self.linker.project.resolve(self.path, specifier, python=self.language.has_packages)
        return self.linker.file(path, self.language) if path else None

    def submodule(self, name: str) -> Source | None:
        folder, file = os.path.split(self.path)
        if not self.language.has_packages or (suffix_of(self.path) and file != "__init__.py"):
            return None
        path = self.linker.project.resolver.python(folder if suffix_of(self.path) else self.path, f".{name}", ())
        return self.linker.file(path, self.language) if path else None

    def _link(self, node: ir.Node, specifier: str, member: str | None, cell: Cell) -> None:
        graph, target = self.graph, self._resolve(specifier)
        if target and member and not suffix_of(target.path) and not target.submodule(member):
            target = None  # A folder that only shares its name with a library, as `google` may.
        if target is None:
            graph.put(cell, self.library(f"{specifier}.{member}" if member else specifier))
            return
        if member in (None, DEFAULT):
            graph.put(cell, target.module)
        if member or not self.language.has_packages:
            graph.connect(Load(graph.cell(target.module), cell, member or DEFAULT))

    def import_all(self, specifier: str) -> None:
        if self.module.copied:
            self._stars = self.module.copied
            self.graph.copy(self.imported(self.programs[0], specifier, None), self._stars)

    def supply_global(self, name: str, cell: Cell) -> None:
        def link() -> None:
            script = None if self.language.has_packages else self.linker.project.script_globals(self.path).get(name)
            owner = self.graph.cell(self.linker.file(script).module) if script else self._stars
            if owner:
                self.graph.connect(Capture(load(self.graph, owner, name), cell))
            if not script and (not owner or name in GLOBALS):
                self.graph.put(cell, self.library(name if name in GLOBALS else f".{name}"))

        self._on_demand(cell, link)

    def fixture(self, node: ir.Node, name: str) -> Cell:
        cell = Cell()

        def link() -> None:
            paths = [self.path, *self.linker.project.ambient(self.path)] if self.language.has_packages else []
            found = (path for path in paths if f"def {name}(".encode() in self.linker.project.search_text(path))
            if path := next(found, None):
                function = load(self.graph, self.graph.cell(self.linker.file(path).module), name)
                Site(self, None, node, function, Arguments(), cell).start()

        self._on_demand(cell, link)
        return cell

    # What imports it

    def announce(self, name: str, reach: int, of_class: str | None) -> None:
        self.wake_member(name, reach)
        if reach & FILES:
            linker = self.linker
            if (known := linker.members.get(name, 0)) | reach != known:
                linker.members[name] = known | reach
                for file in linker.mentions.get(name.encode(errors="replace"), ()):
                    file.wake_member(name, reach)
            self.export(name, of_class)

    def export(self, name: str, of_class: str | None) -> None:
        if (name, of_class) not in self._exported:
            self._exported.add((name, of_class))
            self.graph.tasks.append(lambda: self._load_users(name, of_class))

    def _load_users(self, name: str, of_class: str | None) -> None:
        """Those that import this file and have the name. A file that names the class may hand on an instance."""
        project = self.linker.project
        paths = dict.fromkeys([self.path])
        for path in (queue := [self.path]):
            importers = project.importers(path)
            self.graph.steps += len(importers) // 100
            for importer in importers:
                text = project.search_text(importer)
                if has_word(text, name) or (name == DEFAULT and path == self.path):
                    for file in self.linker.load(importer):
                        file.link_all()
                        file.wake_member(name, FAR)
                if importer not in paths and (_passes_all(text) or (of_class and has_word(text, of_class))):
                    paths[importer] = None
                    queue.append(importer)

    def find_subclasses(self, name: str | None, method: str, reach: int) -> None:
        if name and reach & FILES and (name, f"({method}") not in self._exported:
            self._exported.add((name, f"({method}"))
            self.graph.tasks.append(lambda: self._load_subclasses(name, method))

    def _load_subclasses(self, name: str, method: str) -> None:
        project = self.linker.project
        derives = re.compile(rb"class [^:{]*\b%s\b" % re.escape(name.encode()))
        for path in (self.path, *project.importers(self.path)):
            text = project.search_text(path)
            if has_word(text, method) and derives.search(text):
                for file in self.linker.load(path):
                    file.top.wake(self.graph, method, lambda code: method in code.partition("(")[0])
