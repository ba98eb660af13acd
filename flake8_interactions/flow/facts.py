"""What the code was seen to do with values of the API. The rules read nothing else."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions.flow.activations import Place
from flake8_interactions.flow.heap import Thing
from flake8_interactions.flow.roles import Api, Source
from flake8_interactions.flow.values import Value
from flake8_interactions.syntax import ir


class Spelling(Enum):
    ATTRIBUTE = auto()  # x.f
    SUBSCRIPT = auto()  # x["f"]
    LOOKUP = auto()  # getattr(x, "f")
    DEFAULTED = auto()  # x.get("f"), getattr(x, "f", None)
    PRESENCE = auto()  # hasattr(x, "f"), "f" in x
    PATTERN = auto()  # const {f} = x
    MATCH = auto()  # case {"f": _}


class Read(NamedTuple):
    """A field is read, in any spelling. With a getter helper, the token is in its caller."""

    place: Place
    token: ir.Node
    name: str
    receiver: Api
    spelling: Spelling
    guards: tuple[ir.Node, ...]  # The tokens of the reads that have shown the field to be there.
    candidates: Value  # Everything that the receiver may be.


class Test(NamedTuple):
    """A tag is held against a name: by a comparison, a collection, a `case`, a table's key, a prefix or a listener."""

    place: Place
    token: ir.Node
    names: frozenset[str]  # The names that pass. Empty when they are not known.
    tag: Api
    written: str | None  # The token's string, unless the test is by class.

    @property
    def tested(self) -> Api:
        return self.tag.parent or self.tag


class Pick(NamedTuple):
    """An element is taken from a fixed position."""

    place: Place
    token: ir.Node
    position: int
    element: Api


class Use(NamedTuple):
    """An expression evaluates to the legacy list."""

    place: Place
    outputs: Api


class Escape(NamedTuple):
    """A value is handed to code that we cannot see."""

    place: Place
    value: Api


class Growth(NamedTuple):
    """A fragment is added to a buffer."""

    place: Place
    fragment: Api
    buffer: Api


class Parse(NamedTuple):
    """A fragment or a buffer is parsed as JSON."""

    place: Place
    text: Api


class Send(NamedTuple):
    """A request is made. `settings` are the options of the call and of its client, where headers may be."""

    place: Place
    source: Source
    bodies: tuple[Thing, ...]
    settings: tuple[Thing, ...]


class Double(NamedTuple):
    """A test puts these values in the place of an Interactions call's result, and of its stream's events."""

    place: Place
    results: Value
    events: Value
    needs_rest: bool = False  # It answers any HTTP request, so it is ours only where the project makes some to the API.


Fact = Read | Test | Pick | Use | Escape | Growth | Parse | Send | Double
