"""The files of one run, and the imports between them as far as a search of their bytes shows."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.decoding import searchable
from flake8_interactions.sources.documents import MARKDOWN_SUFFIXES, NOTEBOOK_SUFFIX, Document, open_document, suffix_of
from flake8_interactions.sources.reading import read_file
from flake8_interactions.sources.resolution import Resolver

# These find a few imports too many, in comments and strings, which only costs a look at a file.
PYTHON_FROM = re.compile(rb"from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[\w, \t*]+)")
PYTHON_IMPORT = re.compile(rb"import(?<![\w.] import)[ \t]+([\w., \t]+)")
SCRIPT_IMPORTS = [re.compile(rb"%s\s*\(?\s*[\"']([^\"'\n]+)[\"']" % word) for word in (b"from", b"import", b"require")]
DOTTED_NAME = re.compile(r"[\w.]+")
PYTHON_SUFFIXES = frozenset({".py", ".ipynb"})


class Project:
    """Paths are absolute. `buffers` stand in for files on disk, and `members` may import the files being checked."""

    def __init__(self, buffers: Mapping[str, bytes | str] = {}, members: Iterable[str] = ()) -> None:
        self.buffers = buffers
        self.members = list(members)
        self.resolver = Resolver()
        self._documents: dict[str, Document] = {}
        self._notebook_sources: dict[str, bytes] = {}
        self._importers: dict[str, list[str]] = {}
        self._specifiers: dict[str, list[str]] = {}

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
            self._documents[path] = open_document(path, self.content(path))
        return self._documents[path]

    def resolve(self, importer: str, specifier: str, *, python: bool) -> str | None:
        return (self.resolver.python if python else self.resolver.script)(os.path.dirname(importer), specifier)

    def imports(self, path: str) -> list[str]:
        """The project's files that this one imports."""
        python = suffix_of(path) in PYTHON_SUFFIXES
        resolved = (self.resolve(path, specifier, python=python) for specifier in self._specifiers_in(path))
        return [found for found in dict.fromkeys(resolved) if found and suffix_of(found)]

    def importers(self, path: str) -> list[str]:
        """The members that import this file."""
        if path not in self._importers:
            candidates = self._by_imported_name.get(_module_name(path), ())
            self._importers[path] = [
                *dict.fromkeys(
                    member
                    for member, specifier in candidates
                    if member != path
                    and self.resolve(member, specifier, python=suffix_of(member) in PYTHON_SUFFIXES) == path
                )
            ]
        return self._importers[path]

    @cached_property
    def _by_imported_name(self) -> dict[str, list[tuple[str, str]]]:
        """Resolving every import would cost more than the analysis, so they are filed by their last word."""
        index = defaultdict(list)
        for member in self.members:
            suffix = suffix_of(member)
            python = suffix in PYTHON_SUFFIXES
            for specifier in () if suffix in MARKDOWN_SUFFIXES else self._specifiers_in(member):
                name = specifier.rpartition(".")[2] if python else _relative_name(specifier)
                if not name and (target := self.resolve(member, specifier, python=python)):
                    name = _module_name(target)
                index[name].append((member, specifier))
        return index

    def _specifiers_in(self, path: str) -> list[str]:
        if path not in self._specifiers:
            scan = _python_specifiers if suffix_of(path) in PYTHON_SUFFIXES else _script_specifiers
            self._specifiers[path] = [*dict.fromkeys(scan(self.search_text(path)))]
        return self._specifiers[path]


def closure(starts: Iterable[str], neighbours: Callable[[str], list[str]], limit: int) -> list[str]:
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


def _python_specifiers(data: bytes) -> Iterator[str]:
    for raw_module, names in PYTHON_FROM.findall(data):
        module = raw_module.decode()
        yield module
        prefix = module if module.endswith(".") else module + "."
        # Any imported name may be a submodule, though not a class's.
        yield from (prefix + name for name in DOTTED_NAME.findall(names.decode("latin-1")) if not name[0].isupper())
    for names in PYTHON_IMPORT.findall(data):
        yield from DOTTED_NAME.findall(names.decode())


def _script_specifiers(data: bytes) -> Iterator[str]:
    for pattern in SCRIPT_IMPORTS:
        yield from (specifier.decode(errors="replace") for specifier in pattern.findall(data))


def _relative_name(specifier: str) -> str:
    name = specifier.rpartition("/")[2].partition(".")[0]
    return name if specifier.startswith(".") and name != "index" else ""


def _module_name(path: str) -> str:
    folder, file = os.path.split(path)
    name = file.partition(".")[0]
    return os.path.basename(folder).partition(".")[0] if name in ("__init__", "index") else name
