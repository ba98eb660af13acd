"""What an expression may evaluate to: a tuple of atoms, each compared by identity.

Tuples keep the order of discovery, so that a run does not depend on addresses in memory.
"""

from __future__ import annotations

from enum import Flag, auto
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from flake8_interactions.flow.heap import Thing
    from flake8_interactions.syntax import ir

# Past this many atoms a value takes in only those that can still change a finding.
CROWD = 24


class Atom:
    __slots__ = ()
    # It is of the API or leads to it, so the analysis follows it into calls and across files.
    matters = False
    # It is only a string, or a part of a reply, or holds nothing more. Programs put those all over their own
    # objects, so an object does not come to matter by holding one.
    is_faint = True
    # It may have been narrowed or replaced since it was stored.
    changeable = False

    def is_redundant(self, others: Value) -> bool:
        return not self.matters


Value = tuple[Atom, ...]

NONE: Value = (Atom(),)
OPAQUE: Value = (Atom(),)  # A number, a truth value, or anything else that cannot be of the API.
SCHEMA: Value = (Atom(),)  # What `model_json_schema()` and the like return.


class Mark(Flag):
    """What a string says about the URL that it may be a part of."""

    NONE = 0
    GEMINI_HOST = auto()
    VERTEX_HOST = auto()
    OTHER_HOST = auto()
    VERSION = auto()
    PATH = auto()
    BELOW_PATH = auto()
    OWN_ROUTE = auto()
    STREAM = auto()
    PROSE = auto()  # It has spaces, so it only talks about a URL.

    __hash__ = object.__hash__


class Text(Atom):
    """A string whose characters are not known."""

    __slots__ = ("marks", "matters")

    def __init__(self, marks: Mark) -> None:
        self.marks = marks
        self.matters = Mark.PATH in marks


class Literal(Atom):
    """A constant, with the token that wrote it."""

    __slots__ = ("marks", "matters", "node", "value")

    def __init__(self, node: ir.Node, value: str | int, marks: Mark = Mark.NONE, matters: bool = False) -> None:
        self.node, self.value, self.marks, self.matters = node, value, marks, matters

    def is_redundant(self, others: Value) -> bool:
        return not self.matters and not (isinstance(self.value, str) and "." in self.value and len(others) < 4 * CROWD)


Knowledge = tuple[tuple[object, object], ...]


class Verdict(Atom):
    """A truth value that remembers what it tested. A side is None when it cannot come about."""

    __slots__ = ("when_false", "when_true")

    def __init__(self, when_true: Knowledge | None, when_false: Knowledge | None) -> None:
        self.when_true, self.when_false = when_true, when_false


class Arguments(NamedTuple):
    positional: tuple[Value, ...] = ()
    keywords: Thing | None = None
    rest: Value = ()  # Spread elements, whose positions are not known.

    def at(self, position: int) -> Value:
        return self.positional[position] if position < len(self.positional) else self.rest

    def atoms(self) -> list[Atom]:
        found = [atom for value in (*self.positional, self.rest) for atom in value]
        return [*found, self.keywords] if self.keywords else found

    def after(self, count: int) -> Arguments:
        return Arguments(self.positional[count:], self.keywords, self.rest)


@cache
def text(marks: Mark = Mark.NONE) -> Value:
    return (Text(marks),)


def union(first: Value, second: Value) -> Value:
    """It returns `first` itself when `second` adds nothing."""
    if not first or first is second:
        return second
    # Searching a tuple for each atom would take quadratic time on large values.
    for atom in filterfalse(set(first).__contains__, second) if len(second) > CROWD else second:
        if (len(first) < CROWD or not atom.is_redundant(first)) and atom not in first:
            first += (atom,)
    return first


def strings(value: Value) -> list[str]:
    return [atom.value for atom in value if isinstance(atom, Literal) and isinstance(atom.value, str)]
