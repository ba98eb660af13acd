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

PYTHON_FROM = rb"from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[\w, \t*]+)"
PYTHON_IMPORT = rb"import(?<![\w.] import)[ \t]+([\w., \t]+)"
SCRIPT_IMPORTS = [rb"%s\s*+\(?\s*+[\"']([^\"'\n]+)[\"']" % word for word in (b"from", b"import", b"require")]
# Together these hold every word of a Python import. A pattern that opens with a literal is searched for quickly.
PYTHON_WORDS = (rb"from ([\w.]+) import", rb"import[ \t]*(\([^()]*\)|[\w., \t]+)")
FOLDER_NAME = rb"""["'][./]*([\w-]+(?:/[\w-]+)*)/?["']"""
WORD_BREAK = re.compile(r"\W")
DOTTED_NAME = r"[\w.]+"


def specifiers(data: bytes, language: Language) -> Iterator[str]:
    """The modules that the file may import."""
    if language is JAVASCRIPT:
        yield from (found.decode(errors="replace") for pattern in SCRIPT_IMPORTS for found in re.findall(pattern, data))
        return
    data = _through_imports(data)
    for raw_module, raw_names in re.findall(PYTHON_FROM, data):
        module, names = raw_module.decode(), re.findall(DOTTED_NAME, raw_names.decode("latin-1"))
        yield module
        prefix = module if module.endswith(".") else module + "."
        yield from (prefix + name for name in names if not name[0].isupper())  # Any other may be a submodule.
    for raw_names in re.findall(PYTHON_IMPORT, data):
        yield from re.findall(DOTTED_NAME, raw_names.decode())


def added_to_path(data: bytes) -> tuple[str, ...]:
    """The names of the folders that a script may put on `sys.path`: the strings around the place where it does so."""
    end = data.rfind(b"sys.path")
    around = data[max(0, end - limits.BEFORE_SYS_PATH) : end + limits.AFTER_SYS_PATH]
    names = re.findall(FOLDER_NAME, around) if end >= 0 else []
    return tuple(dict.fromkeys(name.decode() for name in names))


def _through_imports(data: bytes) -> bytes:
    """Python code up to the end of its last import, in brackets or not. Most of a file comes after."""
    last = max(0, data.rfind(b"import"))
    line_end = data.find(b"\n", last)
    return data if line_end < 0 else data[: max(line_end, data.find(b")", last)) + 1]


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
    """Many files, by the words of their imports. Taking the imports apart would cost several times as much."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Each file's path and bytes, in the order of the paths."""
        patterns = [*map(re.compile, PYTHON_WORDS)]
        self._paths = []
        self._by_word: dict[bytes, list[str]] = defaultdict(list)
        for path, data in files:
            self._paths.append(path)
            head = _through_imports(data)
            text = b" ".join([b" ".join(pattern.findall(head)) for pattern in patterns])
            for word in set(text.translate(SEPARATORS).split()):
                self._by_word[word].append(path)

    def naming(self, name: str) -> list[str]:
        return self._by_word.get(os.fsencode(name), [])

    def below(self, folder: str) -> list[str]:
        return _starting_with(self._paths, folder + os.sep)


def _starting_with(names: list[str], start: str) -> list[str]:
    """Of a sorted list."""
    return names[bisect_left(names, start) : bisect_left(names, start + chr(sys.maxunicode))]
