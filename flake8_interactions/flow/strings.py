"""Strings that are put together: an address from its parts, or a buffer from a stream's fragments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from flake8_interactions.flow.api import ALL, ApiLabel
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Cell, Graph, Label
from flake8_interactions.flow.labels import Joined, Text, constant_in, path_in
from flake8_interactions.flow.roles import RAW_ROLES, Role
from flake8_interactions.syntax import ir

PROSE = re.compile(r"\w\W? | \w")


class Appended(NamedTuple):
    """Code that adds the cell's values to a string or a list."""

    node: ir.Node
    cell: Cell


class Parsed(NamedTuple):
    node: ir.Node
    cell: Cell


def join(graph: Graph, parts: Sequence[Cell], target: Cell) -> None:
    """A demand for the whole is none for its parts: only an address needs those, and asks for them itself."""
    addresses: dict[Text, Joined] = {}

    def take(label: Label, context: Context | None, mask: int) -> None:
        if path := path_in(label):
            graph.put(target, addresses.get(path) or addresses.setdefault(path, Joined(parts, path)), context)
        elif isinstance(label, ApiLabel):
            if label.role is Role.FRAGMENT:
                graph.put(target, label.buffer(), context, ALL)
            elif label.role is Role.BUFFER or label.role in RAW_ROLES:
                graph.put(target, label, context, mask)

    constants = [constant_in(part) for part in parts]
    if any(constant and PROSE.search(constant.value) for constant in constants):
        return  # A message that only shows the value.
    for part, constant in zip(parts, constants, strict=True):
        if constant is None or constant.has_address:
            graph.watch(part, take)


def joined(graph: Graph, parts: Sequence[Cell]) -> Cell:
    cell = graph.cell(Joined(parts))
    join(graph, parts, cell)
    return cell
