"""Literals and operators."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_interactions import schema
from flake8_interactions.flow.build.frame import Frame, lowers
from flake8_interactions.flow.build.patterns import copied_by, note_double
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Cell, Label, Watch
from flake8_interactions.flow.heap import Allocation
from flake8_interactions.flow.labels import FALSE, NONE, NUMBER, TRUE, Joined, Text, constant_in
from flake8_interactions.flow.narrowing import Kind, is_of_kind
from flake8_interactions.flow.strings import Appended, join, joined
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir


@lowers(ir.Node, ir.Slice, ir.TypeOf, ir.Entry, ir.Default, ir.Equals, ir.Handler, ir.Case)
def _other(frame: Frame, node: ir.Node) -> Cell:
    for child in node.children:
        frame.value(child)
    return frame.graph.cell(NUMBER)


@lowers(ir.Await, ir.Spread)
def _inner(frame: Frame, node: ir.Unary) -> Cell:
    return frame.value(node.value)


@lowers(ir.Constant)
def _constant(frame: Frame, node: ir.Constant) -> Cell:
    value, cell = node.value, Cell()
    label: Label = NONE if value is None else TRUE if value is True else FALSE if value is False else NUMBER
    if isinstance(value, str):
        label = Text(node, value)
        if label.has_address or value in schema.RENAMED_EVENTS:
            frame.file.names.append(label)
    cell.labels[label, None] = 1
    return cell


@lowers(ir.Template)
def _template(frame: Frame, node: ir.Template) -> Cell:
    parts = [frame.value(part) for part in node.children]
    frame.graph.notes += [Appended(node, part) for part in parts[1:] if part.inputs]
    return joined(frame.graph, parts)


@lowers(ir.Binary)
def _binary(frame: Frame, node: ir.Binary) -> Cell:
    return combined(frame, node, node.operator, frame.value(node.left), frame.value(node.right), node.right)


def combined(
    frame: Frame, node: ir.Node, operator: ir.Operator, left: Cell, right: Cell, right_node: ir.Node | None
) -> Cell:
    """`+` joins strings or lists, and `|` dicts."""
    graph = frame.graph
    if operator is ir.Operator.FORMAT or (operator is ir.Operator.ADD and (constant_in(left) or constant_in(right))):
        return joined(graph, [left, right])
    if operator not in (ir.Operator.ADD, ir.Operator.UNION):
        is_repeated = operator is ir.Operator.OTHER and frame.file.language.has_dicts  # Python's `text * 2`.
        return graph.cell(frame.file.unknown(node) if is_repeated else NUMBER)
    graph.notes.append(Appended(node, right))
    cell, is_sum = Cell(), operator is ir.Operator.ADD
    made: dict[bool, Label] = {}

    def take(label: Label, context: Context | None, mask: int) -> None:
        is_copied = bool(is_of_kind(label, {Kind.LIST if is_sum else Kind.DICT}))
        if is_copied not in made and is_copied:
            whole = made[True] = Allocation(Shape.LIST if is_sum else Shape.RECORD, node, frame.file, frame.closure)
            whole.write(Key.ALL, _without_keys_of(frame, left, right_node), node, None, node.children[0])
            whole.write(Key.ALL, right, node, None, right_node)
        elif is_copied not in made and is_of_kind(label, {Kind.STRING}):
            made[False] = Joined([left, right])
        if is_copied in made and (is_copied or is_of_kind(label, {Kind.STRING})):
            graph.put(cell, made[is_copied])

    join(graph, [left, right], cell)
    for side in left, right:
        graph.connect(Watch(side, cell, take))
    return cell


def _without_keys_of(frame: Frame, record: Cell, literal: ir.Node | None) -> Cell:
    """`a | {"key": b}`"""
    if not isinstance(literal, ir.Record) or not literal.parent:
        return record
    rest = Allocation(Shape.RECORD, literal.parent, frame.file, frame.closure)
    rest.hidden = _keys_of(literal.entries)
    rest.write(Key.ALL, record, literal.parent)
    return rest.cell


@lowers(ir.Record, ir.Keywords)
def _record(frame: Frame, node: ir.Record) -> Cell:
    made = Allocation(Shape.RECORD, node, frame.file, frame.closure)
    cell = frame.graph.cell(made)
    if spreads := [position for position, entry in enumerate(node.entries) if isinstance(entry, ir.Spread)]:
        made.hidden = _keys_of(node.entries[spreads[-1] :])
    frame.owners.append((made, cell))
    for entry in node.entries:
        add_entry(frame, made, entry)
    frame.owners.pop()
    return cell


def _keys_of(entries: Sequence[ir.Node]) -> list[str]:
    return [entry.name for entry in entries if isinstance(entry, ir.Entry) and entry.name]


def add_entry(frame: Frame, record: Allocation, entry: ir.Entry | ir.Spread) -> None:
    if isinstance(entry, ir.Spread):
        record.write(Key.ALL, frame.value(entry.value), entry, None, entry.value)
        return
    name, key_node = entry.name, entry.key
    if name is None or name in schema.RENAMED_EVENTS:
        key = frame.value(entry.key)
        record.write(Key.KEYS, key, entry)
        if constant := constant_in(key):
            name, key_node = constant.value, constant.node
    value = frame.value(entry.value)
    record.write(name or Key.ELEMENT, value, entry, key_node, entry.value)
    note_double(frame, entry, name, value)


@lowers(ir.Items, ir.AnyOf, ir.AllOf)
def _items(frame: Frame, node: ir.Items) -> Cell:
    made = Allocation(Shape.LIST, node, frame.file, frame.closure)
    made.is_whole_copy = len(node.items) == 1 and isinstance(node.items[0], ir.Spread)
    made.is_level = not isinstance(node.parent, ir.Return)
    cells = []
    for item in node.items:
        is_spread = isinstance(item, ir.Spread)
        given = item.value if isinstance(item, ir.Spread) else item
        cells.append(frame.value(given))
        made.write(Key.ALL if is_spread else Key.ELEMENT, cells[-1], item, None, given)
    if len(cells) > 1 and made.copied is None:
        made.positions = cells
    return frame.graph.cell(made)


@lowers(ir.Comprehension)
def _comprehension(frame: Frame, node: ir.Comprehension) -> Cell:
    is_dict = node.raw.kind() == "dictionary_comprehension"
    made = Allocation(Shape.RECORD if is_dict else Shape.LIST, node, frame.file, frame.closure)
    cell = frame.graph.cell(made)
    frame.owners.append((made, cell))
    frame.value(node.value)
    frame.owners.pop()
    return cell


@lowers(ir.Collect)
def _collect(frame: Frame, node: ir.Collect) -> Cell:
    made, entry = frame.owners[-1][0], node.value
    if not isinstance(entry, ir.Entry):
        made.write(Key.ELEMENT, frame.value(entry), node, None, entry)
    elif copied := copied_by(entry, entry.key, entry.value):
        made.write(Key.ALL, frame.graph.cells[copied], entry, None, copied)
    else:
        add_entry(frame, made, entry)
    return Cell()
