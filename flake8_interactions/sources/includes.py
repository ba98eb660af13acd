"""The files, of any name, that a manifest brings in: by pip's `-r` and `-c`, and by Deno's `importMap`."""

import os
import re
from collections.abc import Callable, Iterable, Iterator

from flake8_interactions.sources.manifest_names import Format, format_of
from flake8_interactions.sources.parsers import json_object, read_text, strings_at

COMMENT = r"(?<!\S)#[^\r\n]*"
CONTINUATION = r"\\(?:\r\n?|\n)"
# pip takes any prefix of a long option that fits only one.
INCLUDE = (
    r"(?<!\S)(?:-[rc][ \t]*|--(?:requirem[a-z]*|cons[a-z]*)(?:=|[ \t]+))"
    r"""((?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])+)"""
)


def with_included(paths: Iterable[str], text_of: Callable[[str], str] = read_text) -> dict[str, Format]:
    """The manifests among the paths, and all that those include."""
    formats = {path: format for path in paths if (format := format_of(path))}
    waiting = [*formats]
    for path in waiting:
        if formats[path] in INCLUDES:
            names_in, format = INCLUDES[formats[path]]
            for name in names_in(text_of(path)):
                included = os.path.normpath(os.path.join(os.path.dirname(path), name))
                if included not in formats and "://" not in name:
                    formats[included] = format
                    waiting.append(included)
    return formats


def requirement_lines(text: str) -> list[str]:
    """The lines of a requirements file as pip sees them: joined, and without comments."""
    return re.split(r"[\r\n]+", re.sub(CONTINUATION, "", re.sub(COMMENT, "", text)))


def _pip_includes(text: str) -> Iterator[str]:
    """Options that follow a requirement belong to it, and include nothing."""
    for line in requirement_lines(text) if "-r" in text or "-c" in text else ():
        for word in re.findall(INCLUDE, line) if line.lstrip().startswith("-") else ():
            yield re.sub(r"""\\(.)|["']""", r"\1", word)


def _deno_includes(text: str) -> list[str]:
    return strings_at(json_object(text), "importMap") if "importMap" in text else []


INCLUDES: dict[Format, tuple[Callable[[str], Iterable[str]], Format]] = {
    Format.REQUIREMENTS: (_pip_includes, Format.REQUIREMENTS),
    Format.DENO_JSON: (_deno_includes, Format.IMPORT_MAP),
}
