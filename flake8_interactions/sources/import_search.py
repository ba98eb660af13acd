"""Finds imports in a file's bytes, without parsing it.

The patterns find a few too many, in comments and strings, which only costs a look at a file.
"""

import os
import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from flake8_interactions import limits
from flake8_interactions.sources.ambient import SCRIPT_SOURCE
from flake8_interactions.sources.documents import MARKUP_SUFFIXES, suffix_of
from flake8_interactions.sources.languages import JAVASCRIPT, Language
from flake8_interactions.sources.prefilter import SEPARATORS

# Each opens with a literal, which the regex engine finds quickly.
PYTHON_IMPORTS = (
    rb"from[ \t]++[\w.]++[ \t]++import[ \t]*(?:\([^()]*+\)|[\w, \t*]+)",
    rb"import(?<![\w.] import)[ \t][\w., \t]+",
)
# The engine stops at each occurrence of a pattern's first letter, and `q` is rare.
SCRIPT_IMPORTS = [rb"%s\s*+\(?\s*+[\"']([^\"'\n]+)[\"']" % word for word in (b"from", b"import", b"quire(?<=require)")]
ONLY_DOTS = re.compile(rb"from\s+\.+\s")
FOLDER_NAME = rb"""["'][./]*([\w-]+(?:/[\w-]+)*)/?["']"""
WORD_BREAK = re.compile(r"\W")
DOTTED_NAME = re.compile(r"[\w.]+")


def specifiers(data: bytes, language: Language) -> Iterator[str]:
    """The modules that the file may import."""
    if language is JAVASCRIPT:
        return (found.decode(errors="replace") for pattern in SCRIPT_IMPORTS for found in re.findall(pattern, data))
    return (module for statement in _python_imports(data) for module in _modules_in(statement))


def _python_imports(data: bytes) -> list[bytes]:
    """Its import statements. Most of a file comes after the last, which may be in brackets."""
    last = max(0, data.rfind(b"import"))
    line_end = data.find(b"\n", last)
    head = data if line_end < 0 else data[: max(line_end, data.find(b")", last)) + 1]
    return [statement for pattern in PYTHON_IMPORTS for statement in re.findall(pattern, head)]


def _modules_in(statement: bytes) -> list[str]:
    """`import a.b, c` has `a.b` and `c`. `from a import b, C` has `a`, and `a.b`, which may be a submodule."""
    text = statement.decode("latin-1")
    if text.startswith("import"):
        return DOTTED_NAME.findall(text.removeprefix("import"))
    _, module, rest = text.split(maxsplit=2)
    prefix, names = module.removesuffix("."), DOTTED_NAME.findall(rest.removeprefix("import"))
    return [module, *(f"{prefix}.{name}" for name in names if not name[0].isupper())]


def added_to_path(data: bytes) -> tuple[str, ...]:
    """The names of the folders that a script may put on `sys.path`: the strings around the place where it does so."""
    end = data.rfind(b"sys.path")
    around = data[max(0, end - limits.BEFORE_SYS_PATH) : end + limits.AFTER_SYS_PATH]
    names = re.findall(FOLDER_NAME, around) if end >= 0 else []
    return tuple(dict.fromkeys(name.decode() for name in names))


def ending(name: str) -> str:
    """The last word of a file's name or a script's specifier, without suffixes. Of `..` it is empty."""
    return WORD_BREAK.split(name.rstrip("/").rpartition("/")[2].partition(".")[0])[-1]


class ScriptIndex:
    """The specifiers of many scripts and pages, by how they begin and end."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self._users: dict[str, list[str]] = defaultdict(list)
        for path, data in files:
            sources = re.findall(SCRIPT_SOURCE, data) if suffix_of(path) in MARKUP_SUFFIXES else []
            for specifier in (*specifiers(data, JAVASCRIPT), *map(os.fsdecode, sources)):
                self._users[specifier].append(path)
        self._sorted = sorted(self._users)
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        for specifier in self._sorted:
            self._by_ending[ending(specifier)].append(specifier)

    def find(self, endings: Iterable[str], beginnings: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each such specifier, after the path of a file that has it."""
        found = [specifier for name in endings for specifier in self._by_ending.get(ending(name), ())]
        found += [specifier for start in beginnings for specifier in _starting_with(self._sorted, start)]
        return ((path, specifier) for specifier in found for path in self._users[specifier])


class PythonIndex:
    """The import statements of many files, by their words. One is taken apart when a word of it is first asked for."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Each file's path and bytes, in the order of the paths."""
        self._paths = []
        self._users: dict[bytes, list[str]] = defaultdict(list)
        for path, data in files:
            self._paths.append(path)
            for statement in _python_imports(data):
                self._users[statement].append(path)
        self._by_word: dict[bytes, list[bytes]] = defaultdict(list)
        for statement in self._users:
            for word in set(statement.translate(SEPARATORS).split()):
                self._by_word[word].append(statement)
            if ONLY_DOTS.match(statement):
                self._by_word[b""].append(statement)
        self._by_ending: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def find(self, name: str) -> list[tuple[str, str]]:
        """Each module whose last name is this, after the path of a file that imports it. Of `..` that is empty."""
        for statement in self._by_word.pop(os.fsencode(name), ()):
            if users := self._users.pop(statement, None):
                for module in _modules_in(statement):
                    self._by_ending[module.rpartition(".")[2]] += [(path, module) for path in users]
        return [*self._by_ending[name]]

    def below(self, folder: str) -> list[str]:
        return _starting_with(self._paths, folder + os.sep)


def _starting_with(names: list[str], start: str) -> list[str]:
    """Of a sorted list."""
    return names[bisect_left(names, start) : bisect_left(names, start + chr(sys.maxunicode))]
