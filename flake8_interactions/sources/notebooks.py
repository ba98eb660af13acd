"""The code cells of a Jupyter notebook, in version 4 of the format: reading them, and writing them back."""

import codecs
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.json_spans import Span
from flake8_interactions.sources.languages import language_named
from flake8_interactions.sources.magics import masked
from flake8_interactions.sources.pages import Anchor, Grammar, Page, Snippet

CELL_MAGIC = re.compile(r"\s*%%(?P<name>\w+)(?P<arguments>[^\r\n]*)(?:\r\n?|\n)?")
# These run their cell in the kernel, as if they were not there.
WRAPPING_MAGICS = frozenset({"time", "timeit", "capture", "prun", "debug"})
WRITING_MAGICS = frozenset({"writefile", "file"})
LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Fault(NamedTuple):
    cause: str
    row: int


def code_cells(path: str, data: bytes) -> list[Snippet]:
    """A snippet for each code cell. A cell in some other language has a page and no code."""
    try:
        notebook = _notebook(data)
        language = _kernel_language(notebook)
        pages = [Page(path, _text(source), cell) for cell, source in _sources(notebook).items()] if language else []
    except (ValueError, RecursionError) as error:
        fault = syntax_fault(data)
        cause = f"{fault.cause} on line {fault.row}" if fault else error
        raise UncheckableError(f"it is not a valid notebook ({cause})") from error
    return [_snippet(page, language) for page in pages] if language else []


def syntax_fault(data: bytes) -> Fault | None:
    """Where the file stops being JSON. Our own reader skips most of it, and may stumble only much later."""
    text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        return Fault(cause, Page("", text).position(min(error.pos, len(text.rstrip()))).row)
    except (ValueError, RecursionError):
        pass
    return None


def replace_sources(data: bytes, texts: Mapping[int | None, str]) -> bytes:
    """The notebook with these texts in the cells of these numbers, and every other byte as it was."""
    view = memoryview(data)
    pieces: list[bytes | memoryview] = []
    copied = 0
    for cell, source in _sources(_notebook(data)).items():
        if cell in texts:
            pieces += [view[copied : source.start], _spelled(texts[cell], source).encode(errors="surrogateescape")]
            copied = source.end
    return b"".join([*pieces, view[copied:]])


def _notebook(data: bytes) -> dict[str, Span]:
    return Span(data, len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8), len(data), {}).members()


def _kernel_language(notebook: dict[str, Span]) -> Grammar | None:
    metadata = notebook["metadata"].members() if "metadata" in notebook else {}
    for table, key in ("kernelspec", "language"), ("language_info", "name"):
        entries = metadata[table].value() if table in metadata else None
        if isinstance(entries, dict) and entries.get(key):
            return language_named(str(entries[key]))
    return Grammar.PYTHON


def _sources(notebook: dict[str, Span]) -> dict[int, Span]:
    if "cells" not in notebook:
        raise ValueError("it has no `cells`")
    cells = enumerate((cell.members() for cell in notebook["cells"].elements()), 1)
    return {
        n: c["source"] for n, c in cells if c.keys() >= {"cell_type", "source"} and c["cell_type"].value() == "code"
    }


def _text(source: Span) -> str:
    """A source is a string, or a list of strings that are joined as they are."""
    try:
        return "".join(source.value())
    except TypeError:
        raise ValueError("the source of a cell is not text") from None


def _snippet(page: Page, kernel: Grammar) -> Snippet:
    magic = CELL_MAGIC.match(page.text)
    language = _body_language(magic, kernel) if magic else kernel
    if language is None:
        return Snippet(page, kernel, "")
    # A cell magic must stay the first line, so it is no part of the code, in front of which a fix may add lines.
    start = magic.end() if magic else 0
    code = masked(page.text[start:]) if language is Grammar.PYTHON else page.text[start:]
    is_file = magic is not None and magic["name"] in WRITING_MAGICS
    return Snippet(page, language, code, (Anchor(0, start),), has_own_names=is_file)


def _body_language(magic: re.Match[str], kernel: Grammar) -> Grammar | None:
    if magic["name"] in WRITING_MAGICS:
        return language_named(magic["arguments"].rpartition(".")[2].strip("\"' \t"))
    return kernel if magic["name"] in WRAPPING_MAGICS else language_named(magic["name"])


def _spelled(text: str, old: Span) -> str:
    """JSON for a source, laid out and escaped as the old one is. A line that is unchanged keeps its bytes."""
    old_text = _text(old)
    escapes = old.text.isascii() and not old_text.isascii()
    strings = old.elements() if old.text.startswith("[") else []
    if not strings:
        return json.dumps(text, ensure_ascii=escapes)
    opening, closing = old.at(old.start, strings[0].start).text, old.at(strings[-1].end, old.end).text
    if len(strings) > 1:
        separator = old.at(strings[0].end, strings[1].start).text
    else:
        separator = "," + (opening[1:] or " " * old.data.startswith(b" ", old.start - 1))
    is_one_piece = len(strings) == 1 and "\n" in old_text[:-1]
    known = {string.value(): string.text for string in strings}
    lines = [text] if is_one_piece else LINE.findall(text)
    return (
        opening + separator.join(known.get(line) or json.dumps(line, ensure_ascii=escapes) for line in lines) + closing
    )
