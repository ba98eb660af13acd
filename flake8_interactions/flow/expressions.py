"""Literals, operators and assignments."""

from flake8_interactions import schema
from flake8_interactions.flow import (
    collections,
    conditions,
    declarations,
    doubles,
    fields,
    frameworks,
    patterns,
    streams,
    urls,
)
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Alias, ClassValue, Closure, Key, Mapping, Sequence, Thing, Unknown
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.roles import ELEMENTS, Api, Form, Role
from flake8_interactions.flow.values import NONE, OPAQUE, Literal, Mark, Value, union
from flake8_interactions.syntax import ir

# A getter helper that is handed one of these is worth entering, whatever else it is handed.
TELLING_STRINGS = frozenset({"event_type", schema.ARGUMENTS_DELTA})
UNMARKED = (Mark.NONE, Mark.PROSE)  # Nearly every string's, and quicker to test for than a flag.
MAX_POSITIONS = 8
COPIED_ROLES = (Role.INTERACTION, Role.OUTPUT)


@evaluates(ir.Node, ir.Slice, ir.TypeOf)
def evaluate_children(frame: Frame, node: ir.Node) -> Value:
    """The parser wraps half-typed code in such a node, where a `return` may have lost its function."""
    for child in node.children:
        if child is not None:
            frame.evaluate(child)
            frame.reachable = True
    return OPAQUE


@evaluates(ir.Constant)
def constant(frame: Frame, node: ir.Constant) -> Value:
    if node.value is None:
        return NONE
    value = frame.analysis.interned.get(node)
    if value is None:
        marks = urls.marks_of(node.value) if isinstance(node.value, str) else Mark.NONE
        matters = frame.module.is_seed and (
            node.value in TELLING_STRINGS or (marks not in UNMARKED and Mark.PATH in marks)
        )
        value = frame.analysis.interned[node] = (Literal(node, node.value, marks, matters),)
    return value


@evaluates(ir.Template)
def template(frame: Frame, node: ir.Template) -> Value:
    return concatenate(frame, node, [frame.evaluate(part) for part in node.children if part])


def concatenate(frame: Frame, node: ir.Node, parts: list[Value]) -> Value:
    return streams.joined(frame, node, parts) or urls.joined(frame, parts)


@evaluates(ir.Await, ir.Spread, ir.Equals)
def inner_value(frame: Frame, node: ir.Unary) -> Value:
    """A promise is not told from its result."""
    return frame.evaluate(node.value)


@evaluates(ir.Cast)
def cast(frame: Frame, node: ir.Cast) -> Value:
    return declarations.annotated(frame, frame.evaluate(node.value), node.annotation)


@evaluates(ir.Record, ir.Keywords)
def record(frame: Frame, node: ir.Record) -> Value:
    # A wrapper's options belong to one run of it, or the URL of one caller would meet the body of another.
    made = frame.thing(Mapping, node, frame.activation if isinstance(node.parent, ir.Call) else None)
    copied: Value = ()  # `{...reply, savedAt}` is still an interaction.
    for position, entry in enumerate(node.entries):
        if isinstance(entry, ir.Entry):
            store_entry(frame, made, entry)
        else:
            later = [other.name for other in node.entries[position:] if isinstance(other, ir.Entry)]
            value = frame.evaluate(entry.value)
            collections.copy_fields(frame, value, made, later)
            if fields.OWNABLE_FIELDS[Role.INTERACTION].isdisjoint(later):
                copied += tuple(a.in_form(Form.DUMP) for a in value if isinstance(a, Api) and a.role in COPIED_ROLES)
    return (made, *copied)


def store_entry(frame: Frame, owner: Thing, entry: ir.Entry) -> None:
    value = frame.evaluate(entry.value) if entry.value else OPAQUE
    if isinstance(entry.value, ir.Function) and isinstance(value[0], Closure):
        value[0].owner = owner
    if (name := entry.name) is not None:
        frame.write(owner, name, value, entry, entry.key, entry.value)
        if name in frameworks.VUE_SECTIONS and isinstance(entry.value, ir.Record) and not frame.module.python:
            frameworks.adopt_section(frame, owner, value)
        if frame.module.is_test:
            doubles.note_store(frame, entry, owner, name, value)
    else:
        fields.write_under(frame, owner, frame.evaluate(entry.key), value, entry, entry.value)


@evaluates(ir.Items)
def items(frame: Frame, node: ir.Items) -> Value:
    made = frame.thing(Sequence, node)
    spreads = [item for item in node.items if isinstance(item, ir.Spread)]
    if not spreads and 1 < len(node.items) <= MAX_POSITIONS and not made.slots:
        made.length = len(node.items)
    for position, item in enumerate(node.items):
        value = frame.evaluate(item)
        if isinstance(item, ir.Spread):
            collections.extend(frame, made, value, item, is_copy=len(node.items) == 1)
        else:
            frame.write(made, Key.ELEMENT, value, item, None, item)
            if made.length:
                frame.store(made, position, value)
    return (made,)


@evaluates(ir.Comprehension)
def comprehension(frame: Frame, node: ir.Comprehension) -> Value:
    innermost = node.value
    while isinstance(innermost, (ir.Loop, ir.If)):
        innermost = innermost.body if isinstance(innermost, ir.Loop) else innermost.then
    gathers_entries = isinstance(innermost, ir.Collect) and isinstance(innermost.value, ir.Entry)
    frame.collectors.append(frame.thing(Mapping, node) if gathers_entries else frame.thing(Sequence, node))
    frame.evaluate(node.value)
    return (frame.collectors.pop(),)


@evaluates(ir.Collect)
def collect(frame: Frame, node: ir.Collect) -> Value:
    if isinstance(node.value, ir.Entry):
        store_entry(frame, frame.collectors[-1], node.value)
    else:
        frame.write(frame.collectors[-1], Key.ELEMENT, frame.evaluate(node.value), node, None, node.value)
    return ()


@evaluates(ir.Binary)
def binary(frame: Frame, node: ir.Binary) -> Value:
    return _combine(frame, node, node.operator, frame.evaluate(node.left), frame.evaluate(node.right))


def _combine(frame: Frame, node: ir.Node, operator: ir.Operator, left: Value, right: Value) -> Value:
    both = left + right
    if operator is ir.Operator.ADD and frame.module.python and any(map(is_list, both)):
        made = frame.thing(Sequence, node)
        collections.extend(frame, made, both, node)
        return (made,)
    if operator is ir.Operator.UNION and any(isinstance(atom, Mapping) for atom in both):
        merged = frame.thing(Mapping, node)
        collections.copy_fields(frame, both, merged)
        return (merged,)
    if operator is ir.Operator.FORMAT:
        return concatenate(frame, node, [left, right, collections.stored_elements(frame, right)])
    if operator is not ir.Operator.ADD:
        return OPAQUE
    if frame.module.python and all(isinstance(atom, Unknown) for atom in both):
        unknown = frame.unknown(node)  # Two lists or two strings, and which will show if it is sent.
        unknown.sources = tuple(atom for atom in both if isinstance(atom, Thing) and atom is not unknown)
        return (unknown,)
    return concatenate(frame, node, [left, right])


def is_list(atom: object) -> bool:
    return isinstance(atom, Sequence) or (isinstance(atom, Api) and atom.role in ELEMENTS)


@evaluates(ir.Assign)
def assign(frame: Frame, node: ir.Assign) -> Value:
    if node.operator:
        value = _update(frame, node, node.operator)
    elif node.value is None:
        value = declarations.annotated(frame, (frame.unknown(node),), node.annotation) if node.annotation else NONE
        value = tuple(atom for atom in value if isinstance(atom, Api)) or NONE
    else:
        value = declarations.annotated(frame, frame.evaluate(node.value), node.annotation)
        if frame.function is None and declarations.looks_like_alias(node):
            value = union(value, _alias(frame, node.value))
    patterns.bind(frame, node.target, value, node)
    return value


def _update(frame: Frame, node: ir.Assign, operator: ir.Operator) -> Value:
    """`a += b`, `a |= b`, `a ??= b` and the like. Python changes a list or a dict in place."""
    before, right = frame.evaluate(node.target), frame.evaluate(node.value) if node.value else ()
    if operator in (ir.Operator.OR, ir.Operator.NULLISH, ir.Operator.AND):
        return union(conditions.present(before), right)
    owners = collections.changeable(before)
    if operator is ir.Operator.ADD and frame.module.python and any(map(is_list, before + right)):
        for owner in owners:
            collections.extend(frame, owner, right, node)
        return before
    if operator is ir.Operator.UNION and owners:
        for owner in owners:
            collections.copy_fields(frame, right, owner)
        return before
    return _combine(frame, node, operator, before, right)


@evaluates(ir.TypeAlias)
def type_alias(frame: Frame, node: ir.TypeAlias) -> Value:
    if node.value and isinstance(node.target, ir.Name):
        # TypeScript lets a type share its name with a value.
        before = frame.environment.known.get(node.target.variable) or ()
        patterns.bind(frame, node.target, union(before, _alias(frame, node.value)), node)
    return ()


def _alias(frame: Frame, meaning: ir.Node) -> Value:
    things = frame.context.things
    alias = things.get(meaning) or things.setdefault(meaning, Alias(meaning, frame.context))
    if not alias.matters and declarations.names_sdk_type(frame, meaning):
        frame.analysis.matter(alias)
    elif frame.module.python:  # `Chat = Annotated[Service, ...]` matters once the class does.
        named = (atom for node in meaning.walk() if isinstance(node, ir.Name) for atom in frame.evaluate(node))
        frame.store(alias, Key.BASES, tuple(atom for atom in named if isinstance(atom, ClassValue)))
    return (alias,)
