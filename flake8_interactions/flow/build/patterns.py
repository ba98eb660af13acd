"""The targets of assignments, and the patterns of `match`."""

from __future__ import annotations

from functools import partial

from flake8_interactions.flow.build.conditions import either, name_test, of_class, truth_of
from flake8_interactions.flow.build.frame import Frame, Outcome
from flake8_interactions.flow.build.reads import RESOURCE, element, read_under
from flake8_interactions.flow.graph import Cell, Label
from flake8_interactions.flow.heap import Allocation, Store
from flake8_interactions.flow.labels import Text, constant_in
from flake8_interactions.flow.narrowing import Match
from flake8_interactions.flow.origins import doubles
from flake8_interactions.flow.reach import WITHIN
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.syntax import ir


def bind(frame: Frame, target: ir.Node, value: Cell, node: ir.Node, value_node: ir.Node | None = None) -> None:
    if isinstance(target, ir.Name):
        frame.assign(target.variable, value)
    elif isinstance(target, (ir.Attribute, ir.Index)):
        store(frame, target, frame.value(target.receiver), value, node, value_node)
    elif isinstance(target, ir.Cast):
        bind(frame, target.value, value, node, value_node)
    elif isinstance(target, ir.Default):
        bind(frame, target.target, frame.graph.union(value, frame.value(target.value)), node)
    elif isinstance(target, (ir.Record, ir.Items)):
        for part, cell in _parts(frame, target, value, Spelling.PATTERN):
            bind(frame, part, cell, node)


def copied_by(node: ir.Node, key: ir.Node | None, value: ir.Node | None) -> ir.Node | None:
    """The `a` of `for k, v in a.items(): b[k] = v`, `for (k in a) b[k] = a[k]` and the like.

    No condition may look at the key. A function that calls itself on the value makes a deep copy.
    """
    loop, function = node.enclosing(ir.Loop), node.enclosing(ir.Function)
    if isinstance(value, ir.Call) and function and value.name == function.name and len(value.arguments) == 1:
        value = value.arguments[0]
    if not (loop and loop.target and loop.source and key and value):
        return None
    uses = (name.parent for name in loop.body.walk() if isinstance(name, ir.Name) and name.name == key.text)
    match loop.source:
        case ir.Call(callee=ir.Attribute(name="items", receiver=copied)) | ir.Call(name="entries", arguments=[copied]):
            is_same = [item.text for item in loop.target.children if item] == [key.text, value.text]
        case ir.Call(name="keys", arguments=[copied]) | (ir.Name() as copied):
            is_same = loop.target.text == key.text and value.text == f"{copied.text}[{key.text}]"
        case _:
            return None
    return copied if is_same and all(use is key.parent or isinstance(use, ir.Index) for use in uses) else None


def _passes_on(key: ir.Node, value: ir.Node | None) -> bool:
    """`for k in NAMES: if k in a: b[k] = a[k]`, where the loop uses `k` for nothing but looking into `a`."""
    loop = key.enclosing(ir.Loop)
    if not (loop and loop.target and loop.target.text == key.text and isinstance(value, ir.Index)):
        return False
    uses = (name.parent for name in loop.body.walk() if isinstance(name, ir.Name) and name.name == key.text)
    return all(use is key.parent or (use and value.receiver.text in use.text) for use in uses)


def _store_under(frame: Frame, owner: Cell, node: ir.Node, name: Label, *_: object) -> None:
    if isinstance(name, Text):
        value = frame.graph.cell(frame.file.unknown(node))
        Store(frame.file, frame.closure, owner, name.value, value, node, name.node)


def store(
    frame: Frame, target: ir.Attribute | ir.Index, owner: Cell, value: Cell, node: ir.Node, value_node: ir.Node | None
) -> None:
    file, key_node = frame.file, target.key
    name: str | Key
    if isinstance(target, ir.Attribute):
        name = target.name
    elif constant := constant_in(key := frame.value(target.key)):
        name, key_node = constant.value, constant.node
    elif copied := copied_by(node, target.key, value_node):
        name, value, value_node = Key.ALL, frame.graph.cells[copied], copied
    else:
        name = Key.ALL if isinstance(target.key, ir.Slice) else Key.ELEMENT
        Store(file, frame.closure, owner, Key.KEYS, key, node)
        if _passes_on(target.key, value_node):
            frame.graph.watch(key, partial(_store_under, frame, owner, node))
            frame.graph.demand(key, WITHIN)
    Store(file, frame.closure, owner, name, value, node, key_node, value_node)
    if frame.known.get(identity := (frame.identity(owner), name)):
        frame.set(identity, None)
    note_double(frame, node, name, value)
    if file.has_doubles and isinstance(target.receiver, ir.Attribute) and target.receiver.name == "json":
        frame.graph.notes.append(doubles.StandIn(file, value, is_http=True))


def note_double(frame: Frame, node: ir.Node, name: object, value: Cell) -> None:
    file = frame.file
    if not file.has_doubles or not isinstance(name, str):
        return
    if name == RESOURCE:
        doubles.note_resource(file, node, value)
    elif name == "json":
        doubles.note_method(file, node, value, is_http=True)
    elif (patched := doubles.PATCHED.search(name)) and patched[1]:  # configure_mock(**{"...return_value": ...})
        frame.graph.notes.append(doubles.StandIn(file, value))


def _parts(frame: Frame, pattern: ir.Record | ir.Items, value: Cell, spelling: Spelling) -> list[tuple[ir.Node, Cell]]:
    """Each part of a pattern, with what it takes from the value."""
    found: list[tuple[ir.Node, Cell]] = []
    parts = pattern.entries if isinstance(pattern, ir.Record) else pattern.items
    is_counted = True  # From the start. After `*rest` the positions count from the end.
    for position, part in enumerate(parts):
        if isinstance(part, ir.Spread):
            rest = Allocation(
                Shape.RECORD if isinstance(pattern, ir.Record) else Shape.LIST, part, frame.file, frame.closure
            )
            rest.hidden = [other.name for other in parts if isinstance(other, ir.Entry) and other.name]
            rest.write(Key.ALL, value, part)
            found.append((part.value, frame.graph.cell(rest)))
            is_counted = False
        elif isinstance(part, ir.Entry):
            cell = read_under(frame, part, value, frame.value(part.key), spelling)
            found += [(part.value, cell)] if part.value else []
        elif type(part) is not ir.Node:
            key = position if is_counted else position - len(parts)
            found.append((part, element(frame, part, value, Each(part) if spelling is Spelling.MATCH else key)))
    return found


def match(frame: Frame, pattern: ir.Node | None, subject: Cell) -> Outcome:
    subject = frame.narrowed(subject)
    if isinstance(pattern, ir.Equals):
        return name_test(frame, pattern, subject, frame.value(pattern.value), Match.EQUAL)
    if isinstance(pattern, ir.AnyOf):
        return either(frame, [partial(match, frame, option, subject) for option in pattern.items])
    mark, outcomes = frame.mark(), []

    def need(outcome: Outcome) -> None:
        outcomes.append(outcome)
        frame.apply(outcome.when_true)

    if isinstance(pattern, ir.Name):
        frame.assign(pattern.variable, subject)
    elif isinstance(pattern, ir.AllOf):
        for part in pattern.items:
            need(match(frame, part, subject))
    elif isinstance(pattern, ir.Record):
        if pattern.of_class:
            need(of_class(frame, pattern, subject, pattern.of_class))
        for entry in pattern.entries:
            if isinstance(entry, ir.Entry):
                cell = read_under(frame, entry, frame.narrowed(subject), frame.value(entry.key), Spelling.MATCH)
                frame.apply(truth_of(frame, cell).when_true)
                need(match(frame, entry.value, cell))
    elif isinstance(pattern, ir.Items):
        for part, cell in _parts(frame, pattern, subject, Spelling.MATCH):
            need(match(frame, part, cell))
    return Outcome(subject, frame.undo(mark), outcomes[0].when_false if len(outcomes) == 1 else {})
