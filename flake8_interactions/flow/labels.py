"""The labels of values that have no fields: strings and the like."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flake8_interactions import schema
from flake8_interactions.flow.graph import Cell, Label
from flake8_interactions.flow.reach import CARRIES, EVERYWHERE, FAR, USERS
from flake8_interactions.flow.values import Literal, Plain, Value
from flake8_interactions.syntax import ir

# "/v1beta/interactions", "interactions/{id}", "%s/interactions?alt=sse"
ENDPOINT_PATH = re.compile(r"\S*/interactions(?:[/?:{%]\S*)?|interactions(?:[/?]\S*)?")
ADDRESSES = EVERYWHERE & ~USERS
REVISION = schema.REVISION_HEADER.lower()


class Marker(Label):
    __slots__ = ("plain",)

    def __init__(self, plain: Plain) -> None:
        self.plain = plain

    def frozen(self, mask: int) -> Value:
        return self.plain


NONE, TRUE, FALSE, NUMBER, STRING, SCHEMA = map(Marker, Plain)


class Text(Label):
    """A string literal. The endpoint's path and the legacy event names are tracked, to find where they are used."""

    __slots__ = ("has_address", "is_requested", "node", "tracked", "value")

    def __init__(self, node: ir.Node, value: str) -> None:
        self.node, self.value = node, value
        self.is_requested = False
        self.has_address = "interactions" in value and ENDPOINT_PATH.fullmatch(value) is not None
        self.tracked = ADDRESSES if self.has_address else ADDRESSES & ~CARRIES if value in schema.RENAMED_EVENTS else 0
        self.tracked |= FAR * (len(value) == len(schema.REVISION_HEADER) and value.lower() == REVISION)

    def frozen(self, mask: int) -> Value:
        return Literal(self.value, self.node)


class Joined(Label):
    """A string that is made of parts. One with the endpoint's path in it is tracked."""

    __slots__ = ("has_address", "kind", "parts", "path", "tracked")

    def __init__(self, parts: Sequence[Cell], path: Text | None = None) -> None:
        self.parts, self.path, self.kind = parts, path, path or Joined
        self.has_address = path is not None
        self.tracked = ADDRESSES if path else 0

    def frozen(self, mask: int) -> Value:
        return Plain.STRING


def constant_in(cell: Cell) -> Text | None:
    """The string that the cell is made with, if nothing else can reach it."""
    label = next(iter(cell.labels))[0] if len(cell.labels) == 1 and not cell.inputs else None
    return label if isinstance(label, Text) else None


def path_in(label: Label) -> Text | None:
    if isinstance(label, Text):
        return label if label.has_address else None
    return label.path if isinstance(label, Joined) else None


def frozen(labels: dict[Label, int]) -> list[Value]:
    known = (label.frozen(mask) for label, mask in labels.items() if not label.is_void)
    return [*dict.fromkeys(known)]
