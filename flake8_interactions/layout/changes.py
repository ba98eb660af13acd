"""Decides which lines of a fixed file are laid out anew, and to what width."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from flake8_interactions import limits
from flake8_interactions.findings import Edit
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.layout import python, scripts
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.pages import LINE_END, Grammar, Snippet
from flake8_interactions.syntax.pieces import meaning

RUFF = "ruff.toml", ".ruff.toml", "pyproject.toml"
PRETTIER = ".prettierrc*", "prettier.config.*", "package.json", "biome.json*", ".editorconfig"
WIDTH = r"\W+([1-9]\d{1,2})\b"
BLACKS_WIDTH = r"(?s)\A(?!.*\[tool\.ruff).*\[tool\.black\][^\[]*line[-_]length" + WIDTH
SCRIPTS_WIDTH = r"(?:printWidth|lineWidth|\[\*\][^\[]*max_line_length)" + WIDTH
# A comment that tells a tool about its own line, or about the next.
DIRECTIVE = re.compile(r"(?i)(?:#|//|/\*).*?(?:noqa|nosec|ignore|disable|expect-error|pragma)")

Wrapper = Callable[[Snippet, int], str]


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
        if _directed_lines(code) == _directed_lines(now.code):
            yield Edit(new.location(0, len(new.code.rstrip())), new.on_page(code.rstrip()))


def _python(old: Snippet, new: Snippet) -> str:
    flags = [f"--line-length={width}" for width in filter(None, [_setting(old, RUFF, BLACKS_WIDTH)])]
    if (python.formatted(old, *flags) or "").rstrip() == old.code.rstrip():
        return python.formatted(new, *flags) or new.code
    width = int(_setting(old, RUFF, r"(?m)^line[-_]length" + WIDTH) or Style(old).width)
    return _wrapped(old, new, partial(python.wrapped, width=width), width)


def _script(old: Snippet, new: Snippet) -> str:
    """Statements are laid out only if they were laid out just so before. No file is held to what is ours alone."""
    width = int(_setting(old, PRETTIER, SCRIPTS_WIDTH) or Style(old).width)
    formatted = partial(scripts.formatted, width=width, commas=_setting(old, PRETTIER, r"trailingCommas?\W+(\w+)"))
    if formatted(old, _changed(old, new).union(_too_long(old, width))) == old.code:
        outer = new._replace(code=formatted(new, _changed(new, old)))
        code = formatted(outer, _changed(outer, old))  # Those in the body of another had to wait.
    else:
        code = _wrapped(old, new, lambda snippet, row: formatted(snippet, {row}), width)
    return code if code == new.code or meaning(new._replace(code=code)) == meaning(new) else new.code


def _wrapped(old: Snippet, new: Snippet, wrap: Wrapper, width: int) -> str:
    """Without a formatter's layout, only the lines that have become too long are broken, if the author minds."""
    known, lines = set(old.code.split("\n")), new.code.split("\n")
    rows = [row for row in _too_long(new, width) if lines[row] not in known][: limits.WRAPPED_LINES]
    samples = _too_long(old, width)[: limits.LONG_LINE_SAMPLE] if rows else []
    if any(wrap(old, row).rstrip() != old.code.rstrip() for row in samples):  # A long string cannot be helped.
        return new.code
    for row in reversed(rows):
        result, below = wrap(new._replace(code="\n".join(lines)), row).split("\n"), lines[row + 1 :]
        own = result[row : len(result) - len(below)]
        if [*lines[:row], *own, *below] == result and own and lines[row].startswith(own[0]):
            lines = result
    return "\n".join(lines)


def _too_long(snippet: Snippet, width: int) -> list[int]:
    return [row for row, line in enumerate(snippet.code.split("\n")) if len(line.expandtabs(4)) > width]


def _changed(snippet: Snippet, other: Snippet) -> set[int]:
    """The rows that the other lacks, or has after another line."""
    pairs, others = (pairwise(["", *map(str.strip, part.code.split("\n"))]) for part in (snippet, other))
    known = set(others)
    return {row for row, pair in enumerate(pairs) if pair not in known}


def _directed_lines(code: str) -> list[str]:
    """They must stay whole, or the comment would no longer cover the same code."""
    lines = pairwise(["", *map(str.strip, code.rstrip().split("\n"))])
    return [line for above, line in lines if DIRECTIVE.search(line) or DIRECTIVE.match(above)]


def _setting(snippet: Snippet, names: tuple[str, ...], pattern: str) -> str:
    """From the nearest of these files that has it."""
    folders = Path(snippet.page.path).parents
    files = (file for folder in folders for name in names for file in sorted(folder.glob(name)))
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file() and os.access(file, os.R_OK))
    return next((found[1] for text in texts if (found := re.search(pattern, text))), "")
