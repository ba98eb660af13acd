"""Text with rows and columns, and the snippets of code that stand in it."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from flake8_interactions.findings import Edit, Location, Position

# Not `str.splitlines`, which also breaks at form feeds and U+2028, as no editor or compiler does.
LINE_END = re.compile(r"\r\n?|\n")


class Grammar(Enum):
    """The values are ast-grep's names for the grammars."""

    PYTHON = "python"
    JAVASCRIPT = "javascript"
    TYPESCRIPT = "typescript"
    TSX = "tsx"


class Page:
    """The text within which rows are counted: a whole file, or one cell of a notebook."""

    def __init__(self, path: str, text: str, cell: int | None = None) -> None:
        self.path = path
        self.text = text
        self.cell = cell

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, LINE_END.finditer(self.text))]

    @cached_property
    def newline(self) -> str:
        match = LINE_END.search(self.text)
        return match[0] if match else "\n"

    def position(self, offset: int) -> Position:
        row = bisect_right(self.line_starts, offset)
        return Position(row, offset - self.line_starts[row - 1] + 1)

    def offset(self, position: Position) -> int:
        return self.line_starts[position.row - 1] + position.column - 1

    def location(self, start: int, end: int) -> Location:
        return Location(self.path, self.cell, self.position(start), self.position(end))

    def line(self, row: int, skipped: int = 0, limit: int = sys.maxsize) -> str:
        """The text of a row, or of a part of it, without its line end."""
        start = self.line_starts[row - 1] + skipped
        end = self.line_starts[row] if row < len(self.line_starts) else len(self.text)
        return self.text[start : min(end, start + limit)].rstrip("\r\n")

    def edited(self, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
        """The text, or a part of it, after edits that do not overlap."""
        pieces = []
        for edit in sorted(edits, key=Edit.order):
            pieces += [self.text[start : self.offset(edit.location.start)], edit.text]
            start = self.offset(edit.location.end)
        return "".join([*pieces, self.text[start:end]])


class Anchor(NamedTuple):
    """From here on, the code runs parallel to its page."""

    in_code: int
    in_page: int


class Snippet(NamedTuple):
    """Code that is parsed as one piece: a file, a cell, a script block or a fence."""

    page: Page
    language: Grammar
    code: str
    anchors: tuple[Anchor, ...] = (Anchor(0, 0),)
    # What the page has in front of each line of the code, such as a list's indentation or a block quote's mark.
    # None where lines cannot be added, as in a doctest.
    margin: str | None = ""
    # A `noqa` comment that stands outside the code and covers all of it.
    noqa: str = ""
    # The other snippets of the file cannot see what it declares, as with a module script.
    has_own_names: bool = False
    # A component's template, put together as code from its expressions. Nothing in it can be edited.
    is_template: bool = False

    def respelled(self, start: int, end: int, text: str) -> "Snippet":
        """With other text in a part of its code. All else still leads to its place on the page."""
        before, after = self.anchors[: self._anchors_to(start)], self.part(end, len(self.code))
        moved = (Anchor(anchor.in_code + start + len(text), anchor.in_page) for anchor in after.anchors)
        return self._replace(code=self.code[:start] + text + after.code, anchors=(*before, *moved))

    def part(self, start: int, end: int) -> "Snippet":
        inner = self.anchors[self._anchors_to(start) : self._anchors_to(end)]
        anchors = (Anchor(0, self.page_offset(start)), *(Anchor(a.in_code - start, a.in_page) for a in inner))
        return self._replace(code=self.code[start:end], anchors=anchors)

    def _anchors_to(self, offset: int) -> int:
        return bisect_right(self.anchors, offset, key=lambda anchor: anchor.in_code)

    def on_page(self, code: str) -> str:
        """Code that has plain line ends, with the page's own and with the margin."""
        margin = self.margin or ""
        return re.sub(r"\n(?=(\n)?)", lambda end: self.page.newline + (margin.rstrip() if end[1] else margin), code)

    def page_offset(self, offset: int) -> int:
        anchor = self.anchors[self._anchors_to(offset) - 1]
        return anchor.in_page + offset - anchor.in_code

    def location(self, start: int, end: int) -> Location:
        """A range that ends with a line break takes in the next line's margin, so removing it leaves one margin."""
        is_within_line = end > start and self.code[end - 1] not in "\r\n"
        last = self.page_offset(end - 1) + 1 if is_within_line else self.page_offset(end)
        return self.page.location(self.page_offset(start), last)
