"""Finds imports in a file's bytes, without parsing it.

The patterns find a few too many, in comments and strings, which only costs a look at a file.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from flake8_interactions import limits
from flake8_interactions.sources.ambient import SCRIPT_SOURCE
from flake8_interactions.sources.prefilter import SEPARATORS

PYTHON_FROM = rb"from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[\w, \t*]+)"
PYTHON_IMPORT = rb"import(?<![\w.] import)[ \t]+([\w., \t]+)"
SCRIPT_IMPORTS = [rb"%s\s*\(?\s*[\"']([^\"'\n]+)[\"']" % word for word in (b"from", b"import", b"require")]
# Together these hold every word of a Python import. A pattern that opens with a literal is searched for quickly.
PYTHON_WORDS = (rb"from ([\w.]+) import", rb"import[ \t]*(\([^()]*\)|[\w., \t]+)")
FOLDER_NAME = rb"""["'][./]*([\w-]+(?:/[\w-]+)*)/?["']"""
DOTTED_NAME = r"[\w.]+"


def specifiers(data: bytes, python: bool) -> Iterator[str]:
    """The modules that the file may import."""
    if not python:
        yield from (found.decode(errors="replace") for pattern in SCRIPT_IMPORTS for found in re.findall(pattern, data))
        return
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


class ImportIndex:
    """The imports of many files as one text, in which a module's name is found at the speed of a substring search."""

    def __init__(self, files: Iterable[tuple[str, bytes, bool]]) -> None:
        """Each file's path, bytes and whether it is Python, in the order of the paths."""
        patterns = {True: [*map(re.compile, PYTHON_WORDS)], False: [*map(re.compile, [*SCRIPT_IMPORTS, SCRIPT_SOURCE])]}
        self._paths, texts = [], []
        for path, data, python in files:
            self._paths.append(path)
            data = _through_imports(data) if python else data
            texts.append(b" %s " % b" ".join([b" ".join(pattern.findall(data)) for pattern in patterns[python]]))
        self._text = b"".join(texts).translate(SEPARATORS)
        self._ends = [*accumulate(map(len, texts))]

    def naming(self, name: str) -> Iterator[str]:
        word, start = b" %s " % os.fsencode(name).translate(SEPARATORS).strip(), 0
        while (found := self._text.find(word, start)) >= 0:
            number = bisect_right(self._ends, found)
            yield self._paths[number]
            start = self._ends[number]

    def below(self, folder: str) -> list[str]:
        return self._paths[
            bisect_left(self._paths, folder + os.sep) : bisect_left(self._paths, folder + chr(ord(os.sep) + 1))
        ]
