"""Decides which lines of a fixed file are laid out anew, and to what width."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from flake8_interactions.findings import Edit
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.layout import python, scripts
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.pages import LINE_END, Grammar, Snippet

RUFF = "ruff.toml", ".ruff.toml", "pyproject.toml"
PRETTIER = ".prettierrc*", "prettier.config.*", "package.json", "biome.json*", ".editorconfig"

Formatter = Callable[[Snippet, set[int], int], str]


def laid_out(before: Document, content: bytes | str) -> bytes | str:
    after = open_document(before.path, content)
    edits = [edit for pair in zip(before.snippets, after.snippets, strict=True) for edit in _edits(*pair)]
    return after.edited(edits) if edits else content


def _edits(old: Snippet, new: Snippet) -> Iterator[Edit]:
    """There are none where the page has more than the code shows, such as a notebook's magic."""
    was, now = (part._replace(code=LINE_END.sub("\n", part.code)) for part in (old, new))
    shown = new.on_page(now.code.rstrip())
    if was.code != now.code and new.margin is not None and new.page.text.startswith(shown, new.page_offset(0)):
        code = (_python if new.language is Grammar.PYTHON else _script)(was, now)
        yield Edit(new.location(0, len(new.code.rstrip())), new.on_page(code.rstrip()))


def _python(old: Snippet, new: Snippet) -> str:
    width = _width(old, RUFF, r"(?m)^line[-_]length")
    is_kept = python.formatted(old, None, width).rstrip() == old.code.rstrip()
    return python.formatted(new, None, width) if is_kept else _wrapped(old, new, python.formatted, width)


def _script(old: Snippet, new: Snippet) -> str:
    """Only where the statements were laid out just as here. So no file is held to a layout that is ours alone."""
    width = _width(old, PRETTIER, "(?:printWidth|lineWidth|max_line_length)")
    formatted = partial(scripts.formatted, commas=_setting(old, PRETTIER, r"trailingCommas?\W+(\w+)"))
    is_kept = formatted(old, _changed(old, new), width) == old.code and _keeps_to(old, formatted, width)
    if not is_kept:
        return _wrapped(old, new, formatted, width)
    outer = new._replace(code=formatted(new, _changed(new, old), width))
    return formatted(outer, _changed(outer, old), width)  # Those in the body of another had to wait.


def _wrapped(old: Snippet, new: Snippet, formatted: Formatter, width: int) -> str:
    """Without a formatter's layout, only the lines that have become too long are broken, if the author minds."""
    known, lines = set(old.code.split("\n")), new.code.split("\n")
    rows = {row for row in _too_long(new, width) if lines[row] not in known}
    return formatted(new, rows, width) if rows and _keeps_to(old, formatted, width) else new.code


def _keeps_to(snippet: Snippet, formatted: Formatter, width: int) -> bool:
    """A long string or comment cannot be helped. Most often, the first long line settles it."""
    rows = _too_long(snippet, width)
    return all(formatted(snippet, set(some), width).rstrip() == snippet.code.rstrip() for some in (rows[:1], rows[1:]))


def _too_long(snippet: Snippet, width: int) -> list[int]:
    return [row for row, line in enumerate(snippet.code.split("\n")) if len(line.expandtabs(4)) > width]


def _changed(snippet: Snippet, other: Snippet) -> set[int]:
    """The rows that the other lacks, or has after another line."""
    pairs, others = (pairwise(["", *map(str.strip, part.code.split("\n"))]) for part in (snippet, other))
    known = set(others)
    return {row for row, pair in enumerate(pairs) if pair not in known}


def _width(snippet: Snippet, names: tuple[str, ...], key: str) -> int:
    return int(_setting(snippet, names, key + r"\W+([1-9]\d{1,2})\b") or Style(snippet).width)


def _setting(snippet: Snippet, names: tuple[str, ...], pattern: str) -> str:
    """From the nearest of these files that has it."""
    files = (file for folder in Path(snippet.page.path).parents for name in names for file in sorted(folder.glob(name)))
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file() and os.access(file, os.R_OK))
    return next((found[1] for text in texts if (found := re.search(pattern, text))), "")
