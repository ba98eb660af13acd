"""Tests of a value's tag or class, and the filters that stand for what each branch knows."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions.flow.api import ALL, BITS, ApiLabel, mask_of
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label
from flake8_interactions.flow.heap import Allocation, Load
from flake8_interactions.flow.labels import NONE, STRING, Joined, Text, constant_in
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.roles import (
    ANY_TYPE,
    CLASSES,
    ELEMENTS,
    RAW_ROLES,
    STRING_ROLES,
    TAG_FIELDS,
    UNLISTED_TYPE,
    Form,
    Role,
)
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir

# 'event: content.delta', or '"event_type": "content.delta"'
AROUND_EVENT_NAME = r"""^(?:event:\s*|\\?"event_type\\?":\s*)?(?:\\?")?|(?:\\?"|\\[nr]|\s)+$"""


class Match(Enum):
    EQUAL = auto()
    MEMBER = auto()  # Of a collection, or of a table's keys.
    PREFIX = auto()
    SUFFIX = auto()
    PART = auto()  # `name in tag`, where the tag may also be a list of tags.
    CLASS = auto()


MATCHERS: dict[Match, Callable[[str, str], bool]] = {
    Match.PREFIX: str.startswith,
    Match.SUFFIX: str.endswith,
    Match.PART: str.__contains__,
}


class Comparison(NamedTuple):
    """Code that holds what may be a tag against what may be names. For a class, the tag is the value itself."""

    unit: Unit
    node: ir.Node
    tag: Cell
    names: Cell
    match: Match
    load: Load | None = None  # What reads the tag, if that is plain to see.
    token: ir.Node | None = None  # Of a class.


class Candidate(NamedTuple):
    """One name of a comparison. `written` is None for a class, and both are for what is not known."""

    token: ir.Node | None
    written: str | None
    of_class: str | None
    context: Context | None
    is_own_class: bool = False  # No object of the SDK's is an instance of it.


def candidates(graph: Graph, names: Cell, match: Match) -> Iterator[Candidate]:
    """What has reached the names so far. Each cell that this looks into is demanded."""
    cells, seen = [names], {names}
    for cell in cells:
        graph.demand(cell, FAR)
        graph.count(len(cell.labels) + 1)
        for label, context in [*cell.labels]:
            if isinstance(label, Text):
                if match is not Match.MEMBER or cell is not names:
                    yield Candidate(label.node, label.value, None, context)
            elif isinstance(label, External) and label.is_sdk_type:
                yield Candidate(None, None, label.word, context)
            elif isinstance(label, Allocation) and label.shape in (Shape.LIST, Shape.RECORD):
                if match is not Match.EQUAL:
                    keys = ((key, write) for key, writes in label.cells.items() for write in writes)
                    yield from (Candidate(w.key, key, None, context) for key, w in keys if isinstance(key, str))
                    inner = label.field(Key.KEYS if label.shape is Shape.RECORD else Key.ELEMENT), label.copied
                    cells += [other for other in inner if other and other not in seen]
                    seen.update(cells)
            elif label is not NONE and not label.is_void:
                yield Candidate(None, None, None, context, match is Match.CLASS and _is_own_class(label))


def _is_own_class(label: Label) -> bool:
    node = label.node if isinstance(label, Allocation) else None
    return isinstance(node, ir.Class) and not any("Protocol" in base.text for base in node.bases)


def passing(name: Candidate, match: Match, *, is_raw: bool = False) -> frozenset[str]:
    """The types for which the test holds. In a raw line anything may stand around a name, so only a whole one tells."""
    if name.written is None:
        _, tag = CLASSES.get(name.of_class or "", (None, None))
        return frozenset([tag] if tag else [])
    written = re.sub(AROUND_EVENT_NAME, "", name.written) if is_raw else name.written
    matches = None if is_raw and written in ANY_TYPE else MATCHERS.get(match)
    if not written:
        return frozenset()
    return frozenset([other for other in ANY_TYPE if matches(other, written)] if matches else [written])


class Filter(Edge):
    """It narrows the types of what it lets through, to none if the label is to stay out."""

    __slots__ = ("narrow",)

    def __init__(self, source: Cell, narrow: Callable[[Label, int], int]) -> None:
        self.source, self.target, self.narrow = source, Cell(), narrow

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if (label.tracked or self.target.demanded) and (mask := self.narrow(label, mask)) & ALL:
            graph.put(self.target, label, context, mask)


class TagFilter(Edge):
    """One branch of `value.field == name`. It waits until the names are known."""

    __slots__ = ("field", "holds", "match", "names")

    def __init__(self, source: Cell, field: str, names: Cell, match: Match, holds: bool) -> None:
        self.source, self.target = source, Cell()
        self.field, self.names, self.match, self.holds = field, names, match, holds

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if not (label.tracked or self.target.demanded):
            return
        if isinstance(label, ApiLabel) and self.field in TAG_FIELDS and label.role not in RAW_ROLES:
            if self.names.inputs or self.match is not Match.EQUAL:
                self._wait(graph, label, context, mask, -1)
                return
            mask &= self._types([*candidates(graph, self.names, self.match)]) | ~ALL
        elif isinstance(label, Allocation) and label.shape is Shape.RECORD:
            if self.field in label.cells and self.field in TAG_FIELDS and not constant_in(self.names):
                self._wait(graph, label, context, mask, -1)
                return
            mask *= self._may_pass(graph, label)
        if mask & ALL:
            graph.put(self.target, label, context, mask)

    def _wait(self, graph: Graph, label: Label, context: Context | None, mask: int, count: int) -> None:
        names = [*candidates(graph, self.names, self.match)]
        if len(names) != count:
            graph.later.append(lambda: self._wait(graph, label, context, mask, len(names)))
        elif isinstance(label, Allocation):
            if self._may_pass(graph, label):
                graph.put(self.target, label, context, mask)
        elif (mask := mask & (self._types(names) | ~ALL)) & ALL:
            is_foreign = isinstance(label, ApiLabel) and label.form is Form.SDK
            if not (self.holds and is_foreign and names and all(name.is_own_class for name in names)):
                graph.put(self.target, label, context, mask)

    def _types(self, names: list[Candidate]) -> int:
        """A name that a caller hands in is that caller's alone, so it rules nothing out."""
        passed = [passing(name, self.match) for name in names]
        if self.holds:
            is_open = not names or any(
                not types and not name.written for name, types in zip(names, passed, strict=True)
            )
            return ALL if is_open else mask_of(tag for types in passed for tag in types)
        certain = (types for name, types in zip(names, passed, strict=True) if name.context is None)
        return ALL & ~mask_of(tag for types in certain for tag in types) | BITS[UNLISTED_TYPE]

    def _may_pass(self, graph: Graph, record: Allocation) -> bool:
        """A record of the program's own, whose literal settles the test."""
        written = [*record.cells.get(self.field, {}).values()]
        if not written:
            return not self.holds or record.copied is not None or self.match is Match.CLASS
        value, names = constant_in(written[0]), [*candidates(graph, self.names, self.match)]
        is_settled = len(written) == 1 and names and all(name.written and not name.context for name in names)
        if value is None or not is_settled or self.match not in (Match.EQUAL, Match.MEMBER):
            return True
        return any(name.written == value.value for name in names) == self.holds


class Kind(Enum):
    STRING = auto()
    LIST = auto()
    DICT = auto()
    OBJECT = auto()  # JavaScript's `typeof`.


KINDS = {
    **dict.fromkeys(("str", "string", "bytes", "String"), Kind.STRING),
    **dict.fromkeys(("list", "tuple", "List", "Array"), Kind.LIST),
    **dict.fromkeys(("dict", "Dict", "Mapping"), Kind.DICT),
    "object": Kind.OBJECT,
}
KIND_OF_SHAPE = {Shape.JSON: Kind.STRING, Shape.LIST: Kind.LIST, Shape.RECORD: Kind.DICT, Shape.INSTANCE: Kind.OBJECT}


def is_of_kind(label: Label, kinds: Collection[Kind]) -> bool | None:
    """None where it may be either."""
    kind = None
    if isinstance(label, (Text, Joined)) or label is STRING:
        kind = Kind.STRING
    elif isinstance(label, Allocation):
        kind = KIND_OF_SHAPE.get(label.shape)
    elif isinstance(label, ApiLabel) and label.role not in RAW_ROLES and label.role is not Role.DATA:
        if label.role in STRING_ROLES:
            kind = Kind.STRING
        elif label.role in ELEMENTS and label.role is not Role.STREAM:
            kind = Kind.LIST
        elif Kind.DICT in kinds and (label.form is not Form.SDK or label.role is Role.INTERACTION):
            return None  # Code that takes an interaction as a dict as well must change in both places.
        else:
            kind = Kind.OBJECT
    if kind is None:
        return False if label is NONE else None
    return kind is not Kind.STRING if Kind.OBJECT in kinds else kind in kinds


def has_key(label: Label, name: str) -> bool | None:
    """Whether a record of the program's own has the key."""
    if not isinstance(label, Allocation) or label.shape is not Shape.RECORD:
        return None
    writes = label.cells.get(name, ())
    return True if any(isinstance(write.node, ir.Entry) for write in writes) else None if label.copied else False
