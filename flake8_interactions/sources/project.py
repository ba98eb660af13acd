"""The files of one run, and the imports between them as far as a search of their bytes shows."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources import ambient
from flake8_interactions.sources.decoding import searchable
from flake8_interactions.sources.discovery import reach
from flake8_interactions.sources.documents import (
    MARKDOWN_SUFFIXES,
    NOTEBOOK_SUFFIX,
    Document,
    is_python,
    language_at,
    open_document,
    suffix_of,
)
from flake8_interactions.sources.import_search import PythonIndex, ScriptIndex, added_to_path, specifiers
from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language
from flake8_interactions.sources.prefilter import mentions_api
from flake8_interactions.sources.reading import read_file
from flake8_interactions.sources.resolution import Resolver

T = TypeVar("T")


class Project:
    """Paths are absolute. `buffers` stand in for files on disk, and `members` may import the files being checked."""

    def __init__(self, buffers: Mapping[str, bytes | str] = {}, members: Iterable[str] = ()) -> None:
        self.buffers = buffers
        self.members = list(members)
        self.resolver = Resolver()
        self._documents: dict[str, Document] = {}
        self._notebook_sources: dict[str, bytes] = {}
        self._importers: dict[str, list[str]] = {}
        self._python_indexes: dict[str, PythonIndex] = {}
        self._script_indexes: dict[str, ScriptIndex] = {}
        self._by_name = cache(self._index_names)
        self._reach = cache(lambda folder: reach(folder, self.resolver.root))
        self._on_disk: dict[object, Any] = {}
        self._in_buffers: dict[object, Any] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """For a worker that is not forked. Of all that is remembered, only the indexes are worth sending."""
        indexes = {"_python_indexes": self._python_indexes, "_script_indexes": self._script_indexes}
        return Project, (dict(self.buffers), self.members), indexes

    def with_buffers(self, buffers: Mapping[str, bytes | str]) -> "Project":
        """The same project with other buffers. What has been learnt about the files on disk is shared."""
        other = Project(buffers, self.members)
        other.resolver, other._on_disk = self.resolver, self._on_disk
        return other

    def seed_size(self, path: str) -> int:
        """The file's size if it mentions the API, or else 0."""
        return self.remembered(_seed_size, path)

    def remembered(self, compute: Callable[["Project", str], T], path: str) -> T:
        """Something that is worked out once for each file."""
        known = self._in_buffers if path in self.buffers else self._on_disk
        if (compute, path) not in known:
            known[compute, path] = compute(self, path)
        result: T = known[compute, path]
        return result

    def content(self, path: str) -> bytes | str:
        return self.buffers[path] if path in self.buffers else read_file(path)

    def searchable(self, path: str) -> bytes:
        """The bytes in which to look for a word. Of a notebook, only the sources."""
        if path in self._notebook_sources:
            return self._notebook_sources[path]
        content = self.content(path)
        data = content.encode(errors="replace") if isinstance(content, str) else searchable(content)
        if suffix_of(path) == NOTEBOOK_SUFFIX:
            from flake8_interactions.sources.notebook_search import searchable_sources

            data = self._notebook_sources[path] = searchable_sources(data)
        return data

    def search_text(self, path: str) -> bytes:
        """Like `searchable`, for a file that was not asked for: one that cannot be read is empty."""
        try:
            return self.searchable(path)
        except UncheckableError:
            return b""

    def document(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = self.resolver.plain(open_document(path, self.content(path)))
        return self._documents[path]

    def resolve(self, importer: str, specifier: str, language: Language) -> str | None:
        folder = importer.rpartition(os.sep)[0] or os.sep
        if language is JAVASCRIPT:
            return self.resolver.script(folder, specifier)
        added = () if specifier.startswith(".") else self.remembered(_added_folders, importer)
        found = self.resolver.python(folder, specifier, added)
        return found if found and found.endswith(".py") else self._stray(folder, specifier) or found

    def _stray(self, folder: str, name: str) -> str | None:
        """A module that uses the API, in a folder that a deployment or a test runner puts on the path."""
        paths = [path for path in self._by_name().get(f"{name}.py", ()) if path.startswith(self._reach(folder))]
        paths = [path for path in paths if "__init__.py" not in self.resolver.entries(os.path.dirname(path))]
        paths = [] if name in sys.stdlib_module_names else [*filter(self.seed_size, paths)]
        return paths[0] if len(paths) == 1 else None

    def _index_names(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.members:
            paths[path.rpartition(os.sep)[2]].append(path)
        return paths

    def imports(self, path: str) -> list[str]:
        """The project's files that this one imports."""
        return self.remembered(_imports, path)

    def ambient(self, path: str) -> list[str]:
        """The files whose names this one sees without importing them."""
        return self.remembered(ambient.files_seen_by, path)

    def script_globals(self, path: str) -> dict[str, str]:
        """For each global that a script gets from another, the file that declares it."""
        return self.remembered(ambient.script_globals, path)

    def importers(self, path: str) -> list[str]:
        """The members that import this file. Resolving every import would cost more than the analysis."""
        if path not in self._importers:
            found = self._python_importers(path) if is_python(path) else self._script_importers(path)
            self._importers[path] = sorted(set(found) - {path})
        return self._importers[path]

    def _python_importers(self, path: str) -> Iterator[str]:
        folder, file = os.path.split(path)
        index, stem = self._python_index(folder), file.partition(".")[0]
        found = index.find(stem)
        if stem == "__init__":
            found += index.find(os.path.basename(folder))
            found += [(member, dots) for member, dots in index.find("") if member.startswith(folder + os.sep)]
        yield from (member for member, module in found if self.resolve(member, module, PYTHON) == path)
        if file == ambient.CONFTEST:
            yield from (member for member in index.below(folder) if path in self.ambient(member))

    def _script_importers(self, path: str) -> Iterator[str]:
        folder, file = os.path.split(path)
        names = [file, os.path.basename(folder), ".."] if file.partition(".")[0] == "index" else [file]
        may_be_classic = path.endswith(ambient.CLASSIC_SUFFIXES)
        for member, specifier in self._script_index(folder).find(names, self.resolver.package_names(folder)):
            if self.resolve(member, specifier, JAVASCRIPT) == path or (may_be_classic and path in self.ambient(member)):
                yield member
        yield from self.ambient(path) if may_be_classic else ()

    def importing(self, paths: Iterable[str], candidates: Collection[str]) -> list[str]:
        """The candidates that import one of these files."""
        found = {importer for path in paths for importer in self.importers(path)} if candidates else set()
        return sorted(importer for importer in found if importer in candidates)

    def relatives(self, paths: list[str]) -> list[str]:
        """These files, those that import them, and all that any of those import."""
        return closure(closure(paths, self.importers), self.imports)

    def scope_of(self, path: str) -> str:
        """The top of the file's project, or the empty string for a file outside any."""
        return self.resolver.root(os.path.dirname(path)) or ""

    def index_imports(self, paths: Iterable[str]) -> None:
        """Search the members now, as the first question about the importers of each of these files would."""
        for path in paths:
            (self._python_index if is_python(path) else self._script_index)(os.path.dirname(path))

    def _python_index(self, folder: str) -> PythonIndex:
        if (top := self._reach(folder)) not in self._python_indexes:
            self._python_indexes[top] = PythonIndex(self._texts_below(top, PYTHON))
        return self._python_indexes[top]

    def _script_index(self, folder: str) -> ScriptIndex:
        if (top := self._reach(folder)) not in self._script_indexes:
            self._script_indexes[top] = ScriptIndex(self._texts_below(top, JAVASCRIPT))
        return self._script_indexes[top]

    def _texts_below(self, folder: str, language: Language) -> Iterator[tuple[str, bytes]]:
        prefix = os.path.join(folder, "")
        for path in sorted(self.members):
            if path.startswith(prefix) and language_at(path) is language and suffix_of(path) not in MARKDOWN_SUFFIXES:
                yield path, self.search_text(path)


def _seed_size(project: Project, path: str) -> int:
    data = project.search_text(path)
    return len(data) if mentions_api(data) else 0


def _imports(project: Project, path: str) -> list[str]:
    language = language_at(path)
    named = dict.fromkeys(specifiers(project.search_text(path), language))
    resolved = (project.resolve(path, specifier, language) for specifier in named)
    return [found for found in dict.fromkeys([*resolved, *project.ambient(path)]) if found and suffix_of(found)]


def _added_folders(project: Project, path: str) -> tuple[str, ...]:
    return added_to_path(project.search_text(path))


def closure(starts: Iterable[str], neighbours: Callable[[str], list[str]], limit: int = sys.maxsize) -> list[str]:
    """The starts and the files that they lead to, nearest first. The search stops once it is past the limit."""
    found = list(starts)
    seen = set(found)
    for path in found:
        if len(found) > limit:
            break
        fresh = [neighbour for neighbour in neighbours(path) if neighbour not in seen]
        seen.update(fresh)
        found += fresh
    return found
