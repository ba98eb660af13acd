"""What is noted of a request, whichever way it is made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.api import Family
from flake8_interactions.flow.contexts import Context, together
from flake8_interactions.flow.graph import Cell, Graph
from flake8_interactions.flow.heap import Allocation, load
from flake8_interactions.flow.reach import REQUESTS
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Object, Plain, Shape, Value, Write, strings
from flake8_interactions.syntax import ir

BODY_KEYS = ("json", "body", "data", "payload", "content")


class Request(NamedTuple):
    unit: Unit
    node: ir.Node
    family: Family
    bodies: Sequence[Allocation]
    arguments: Sequence[Cell] = ()  # The bodies are in these.
    context: Context | None = None  # In which the call has the address, or the SDK's method.
    settings: Sequence[Cell] = ()  # The options of the call and of its client, where headers may be.
    address: str = ""


def objects_in(graph: Graph, cell: Cell, context: Context | None = None) -> list[Allocation]:
    """Those that one chain of calls can give together with the context."""
    graph.ask(cell, REQUESTS)
    found = (label for label, own in cell.labels if isinstance(label, Allocation) and together(context, own))
    return [label for label in dict.fromkeys(found) if not label.is_void]


def bodies_in(graph: Graph, cells: Sequence[Cell], keys: Sequence[str], context: Context | None) -> list[Allocation]:
    """The records in the cells and under these keys of theirs, also where they have been serialised."""
    holders = [*cells, *(load(graph, cell, key) for cell in cells for key in keys)]
    found: dict[Allocation, None] = {}
    for position, cell in enumerate(holders):
        inside = objects_in(graph, cell, context)
        for text in [body for body in inside if body.shape is Shape.JSON]:
            is_own = context and text.function is context.function
            inside += objects_in(graph, text.field(Key.ELEMENT), context if is_own else None)
        is_nested = position >= len(cells)
        shapes = (Shape.RECORD, Shape.INSTANCE) if is_nested else (Shape.RECORD, Shape.INSTANCE, Shape.UNKNOWN)
        found |= dict.fromkeys(body for body in inside if body.shape in shapes or body.copied or body.cells)
    return [body for body in found if body.shape not in (Shape.JSON, Shape.LIST, Shape.DEFINITION)]


def field_of(bodies: Sequence[Object], *names: str) -> list[Value]:
    return [value for body in bodies for name in names for value in body.stored(name)]


def has_field(bodies: Sequence[Object], *names: str) -> bool:
    return any(body.writes(name) for body in bodies for name in names)


def is_open(bodies: Sequence[Object]) -> bool:
    """Whether they may have keys that we cannot see."""
    parts = [*bodies]
    for part in parts:
        parts += [other for other in part.sources() if isinstance(other, Object) and other not in parts]
    return any(part.shape in (Shape.UNKNOWN, Shape.DECLARED) for part in parts)


def streams(bodies: Sequence[Object], call: ir.Node) -> bool:
    """Whether every run of the call does. What a caller or a branch sets, another may leave out."""

    def is_fixed(write: Write) -> bool:
        outer = write.node.enclosing(ir.Function), write.node.enclosing(ir.If)
        return all(node is None or node.contains(call) for node in outer)

    is_set = any(is_fixed(write) for body in bodies for write in body.writes("stream"))
    return is_set and set(field_of(bodies, "stream")) == {Plain.TRUE}


def names_gemini(bodies: Sequence[Object]) -> bool:
    """By a parameter that no other API has, or by its model or agent."""
    if has_field(bodies, *sorted(schema.TELLING_PARAMETERS)):
        return True
    return any(part in name for name in strings(field_of(bodies, "model", "agent")) for part in schema.MODEL_FAMILIES)
