"""Reads of a field. Every spelling ends up in `read`."""

from __future__ import annotations

from flake8_interactions.flow.build.frame import Frame, Present, lowers
from flake8_interactions.flow.externals import SDK_TYPES
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, Load, note_uses
from flake8_interactions.flow.labels import constant_in
from flake8_interactions.flow.lookups import Lookup
from flake8_interactions.flow.narrowing import Comparison, Match
from flake8_interactions.flow.origins.sdk import Resource
from flake8_interactions.flow.strings import join
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dotted_name, fixed_position

RESOURCE = "interactions"
NAMESPACES = (RESOURCE, "_interactions", "Interactions")
# These are looked at again once all is lowered, in case nothing has reached them.
SUSPECT_FIELDS = ("outputs",)


@lowers(ir.Name)
def _name(frame: Frame, node: ir.Name) -> Cell:
    return frame.read(node.variable)


@lowers(ir.Attribute)
def _attribute(frame: Frame, node: ir.Attribute) -> Cell:
    if node.name in NAMESPACES and SDK_TYPES.match(name := dotted_name(node) or ""):
        return frame.graph.cell(frame.file.library(name))
    return read(frame, node, frame.value(node.receiver), node.name, None, Spelling.ATTRIBUTE)


@lowers(ir.Index)
def _index(frame: Frame, node: ir.Index) -> Cell:
    owner, key = frame.value(node.receiver), frame.value(node.key)
    if isinstance(node.key, ir.Slice):
        return _slice(frame, node, owner)
    if (position := fixed_position(node.key)) is not None:
        return element(frame, node, owner, position, node.key)
    return read_under(frame, node, owner, key, Spelling.SUBSCRIPT)


def _slice(frame: Frame, node: ir.Index, owner: Cell) -> Cell:
    """A part of a list is a list, and a part of a line is that line."""
    made = Allocation(Shape.LIST, node, frame.file, frame.closure)
    made.is_whole_copy = not node.key.children
    made.write(Key.ALL, owner, node, None, node.receiver)
    cell = frame.graph.cell(made)
    join(frame.graph, [owner], cell)
    note_uses(frame.graph, owner, "slice", node)
    return cell


def element(frame: Frame, node: ir.Node, owner: Cell, key: int | Each, token: ir.Node | None = None) -> Cell:
    cell = Cell()
    frame.graph.connect(Load(owner, cell, key, node, token))
    return frame.narrowed(frame.identify(cell, (frame.identity(owner), key)))


def read_under(frame: Frame, node: ir.Node, owner: Cell, key: Cell, spelling: Spelling) -> Cell:
    """A read whose key is a value."""
    if name := constant_in(key):
        return read(frame, node, owner, name.value, name.node, spelling)
    cell, index = Cell(), node.key if isinstance(node, ir.Index) else None
    each = Each(index.variable if isinstance(index, ir.Name) else node)
    Lookup(frame.file, node, owner, key, cell, spelling, each)
    frame.graph.notes.append(Comparison(frame.file, node, key, owner, Match.MEMBER))
    return frame.narrowed(frame.identify(cell, (frame.identity(owner), frame.identity(key))))


def read(frame: Frame, node: ir.Node, owner: Cell, name: str, token: ir.Node | None, spelling: Spelling) -> Cell:
    cell, identity = Cell(), (frame.identity(owner), name)
    load = frame.loads[cell] = Load(owner, cell, name, node, token, spelling, frame.known.get(Present(identity)) or ())
    frame.graph.connect(load)
    frame.file.note_access(name, owner)
    if name == RESOURCE:
        return resource(frame, node, owner, cell)
    if name in SUSPECT_FIELDS:
        frame.file.suspects.append(load)
    narrowed: Cell | None = frame.known.get(identity)
    if narrowed is None:
        return frame.identify(cell, identity)
    view = frame.identify(frame.graph.union(narrowed), identity)
    frame.loads[view] = load
    return view


def resource(frame: Frame, node: ir.Node, client: Cell, stored: Cell) -> Cell:
    cell = frame.graph.union(stored)
    frame.graph.put(cell, Resource(frame.file, node, client, stored))
    return cell
