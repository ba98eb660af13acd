"""A script's statements as plain trees of all their tokens, for laying them out anew."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ast_grep_py import SgNode

from flake8_interactions import limits
from flake8_interactions.sources.pages import Snippet
from flake8_interactions.syntax.parsing import tree_of

# These hold statements or members, each of which is laid out on its own.
BODIES = frozenset({"program", "statement_block", "class_body", "switch_body", "switch_case", "switch_default"})
UNBROKEN = BODIES | {"string", "template_string", "regex", "predefined_type"}


class Piece(NamedTuple):
    kind: str  # The grammar's name for it. That of punctuation and keywords is their text.
    start: int
    end: int
    parts: list[Piece]


def meaning(snippet: Snippet) -> list[tuple[int, str]]:
    """What no layout may change: the depth and the kind of each node, and the characters of each string."""
    found, pending = [], [(0, tree_of(snippet).root())]
    while pending:
        depth, node = pending.pop()
        if (kind := node.kind()) != "parenthesized_expression":
            found.append((depth, node.text() if kind == "string_fragment" else kind))
            depth += 1
        pending += [(depth, child) for child in node.children() if child.is_named()]
    return found


def statements_on(snippet: Snippet, rows: set[int]) -> Iterator[Piece]:
    """Those with a token on one of the rows, which count from 0. One comes before those in its bodies."""
    wanted, pending = sorted(rows), [tree_of(snippet).root()]

    def is_wanted(first: int, last: int) -> bool:
        return bisect_left(wanted, first) < bisect_left(wanted, last + 1)

    def piece(node: SgNode, lines: list[int]) -> Piece:
        kind, span = node.kind(), node.range()
        if kind in BODIES:
            pending.append(node)
        if kind in UNBROKEN or node.is_leaf():
            lines += span.start.line, span.end.line
        parts = [] if kind in UNBROKEN else [piece(child, lines) for child in node.children()]
        return Piece(kind, span.start.index, span.end.index, parts)

    for body in pending:
        for node in body.children():
            lines: list[int] = []
            if node.is_named() and is_wanted(node.range().start.line, node.range().end.line):
                with suppress(RecursionError):
                    statement = piece(node, lines)
                    if not rows.isdisjoint(lines) and len(lines) <= 2 * limits.LAID_OUT_TOKENS:
                        yield statement
