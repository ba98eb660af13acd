"""Reading and assigning fields. Every spelling of a read ends up in `read`."""

from __future__ import annotations

from flake8_interactions import schema
from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    comparisons,
    conditions,
    doubles,
    imports,
    models,
    requests,
    shared_state,
    streams,
)
from flake8_interactions.flow.activations import Module
from flake8_interactions.flow.facts import Read, Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import (
    VOID,
    ClassValue,
    EachKey,
    Instance,
    Key,
    Mapping,
    Partial,
    Sequence,
    Thing,
    Unknown,
)
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.roles import ELEMENTS, RAW_ROLES, STRING_ROLES, Api, Form, Role
from flake8_interactions.flow.values import NONE, OPAQUE, Atom, Literal, Text, Value, strings, union
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import fixed_position

# A value that one of these is read from is worth tracing back.
TELLING_FIELDS = frozenset({"outputs", "steps", "event_type", *schema.OUTPUT_PROPERTIES})
# Once a value reaches a read of one of these, a fix needs to know what else its helper is called with.
FIXED_FIELDS = frozenset({"outputs", "event_type", "type", *schema.RENAMED_FIELDS})

# The API lacks these, so a program that stores one may read it back.
OWNABLE_FIELDS = {
    Role.INTERACTION: frozenset({"outputs", "role", *schema.OUTPUT_PROPERTIES}),
    Role.EVENT: frozenset({"type", "content"}),
    Role.STEP: schema.CONTENT_FIELDS,
}
MAX_HELPER_DEPTH = 6


@evaluates(ir.Attribute)
def attribute(frame: Frame, node: ir.Attribute) -> Value:
    return read(frame, node, frame.evaluate(node.receiver), node.name, None, Spelling.ATTRIBUTE)


@evaluates(ir.Index)
def index(frame: Frame, node: ir.Index) -> Value:
    receiver, key = frame.evaluate(node.receiver), frame.evaluate(node.key)
    if isinstance(node.key, ir.Slice):
        return collections.copy(frame, node, receiver, is_whole=False)
    if (position := fixed_position(node.key)) is not None:
        return collections.pick(frame, node, node.key, receiver, position)
    return read_under(frame, node, receiver, key, Spelling.SUBSCRIPT)


def read_under(frame: Frame, node: ir.Node, receiver: Value, key: Value, spelling: Spelling) -> Value:
    """A read whose key is a value."""
    found: Value = ()
    names = [atom for atom in key if isinstance(atom, Literal) and isinstance(atom.value, str)]
    for name in names:
        found = union(found, read(frame, node, receiver, str(name.value), name.node, spelling))
    if names and len(names) == len(key):
        return found
    tables = tuple(atom for atom in receiver if isinstance(atom, (Mapping, Unknown)))
    if tables and any(isinstance(atom, (Api, Unknown)) for atom in key):
        found = union(found, _dispatch(frame, node, tables, key))
        receiver = tuple(atom for atom in receiver if not isinstance(atom, Mapping))
    variable = node.key.variable if isinstance(node, ir.Index) and isinstance(node.key, ir.Name) else None
    for atom in receiver:
        if isinstance(atom, Api) and (atom.role not in ELEMENTS or atom.role is Role.STREAM):
            found = union(found, (atom,) if atom.role in RAW_ROLES or atom.role is Role.STREAM else OPAQUE)
        elif isinstance(atom, Mapping):
            found = union(found, collections.values_of(frame, atom))
        else:
            found = union(found, collections.elements(frame, (atom,), node, variable))
    return frame.current(found, node)


def _dispatch(frame: Frame, node: ir.Node, tables: Value, key: Value) -> Value:
    """`handlers[event.event_type]`: each key is a test, and its handler runs only when that test holds."""
    found: Value = ()
    tags = tuple(atom for atom in key if comparisons.is_tag(atom))
    for table in tables:
        for name in comparisons.members(frame, (table,)) if tags else ():
            knowledge = comparisons.name_test(frame, node, tags, (name,)).when_true
            if isinstance(table, Mapping) and isinstance(name, Literal):
                for entry in frame.read(table.slot(name.value)):
                    found = union(found, _selected(frame, node, entry, knowledge, name.value))
        if not found:  # The values are sorted by their type, or looked up in a table that we cannot see.
            comparisons.note_unknown_test(
                frame, node, tuple(tag.parent for tag in tags if isinstance(tag, Api) and tag.parent)
            )
        if isinstance(table, Mapping) and not found:
            found = union(found, collections.values_of(frame, table))
    return found


def _selected(frame: Frame, node: ir.Node, entry: Atom, knowledge: dict[object, object], name: object) -> Value:
    if not knowledge or not classes.is_callable(entry):
        return (entry,)
    selected = frame.context.things.setdefault((node, entry, name), Partial(entry))
    assert isinstance(selected, Partial)
    selected.knowledge |= knowledge
    return (selected,)


def read(frame: Frame, node: ir.Node, receiver: Value, name: str, token: ir.Node | None, spelling: Spelling) -> Value:
    """Without a token, the node is an attribute, whose token is made only if it is needed."""
    found: Value = ()
    frame.analysis.work += len(receiver)
    for atom in receiver:
        if isinstance(atom, Thing):
            value = _field_of(frame, node, atom, name, spelling)
        elif isinstance(atom, Api):
            if token is None:
                assert isinstance(node, ir.Attribute)
                token = node.key
            value = _api_field(frame, node, atom, name, token, spelling, receiver)
        else:
            value = (atom,) if isinstance(atom, (Literal, Text)) and name in ("value", "href") else ()
        found = union(found, value) if found else value
    return (
        frame.current(found, node) if found else read(frame, node, (frame.unknown(node, VOID),), name, token, spelling)
    )


def _api_field(
    frame: Frame, node: ir.Node, atom: Api, name: str, token: ir.Node, spelling: Spelling, candidates: Value
) -> Value:
    if atom.role in RAW_ROLES:
        if name not in streams.BODY_FIELDS:
            return streams.raw_field(atom, name)
        atom = streams.parsed(atom)  # The wrapper that made the request has parsed the reply as well.
    if atom.role in STRING_ROLES or atom.role is Role.DATA:
        return (atom,) if name == "value" or atom.role is Role.DATA else OPAQUE
    if name == "__dict__":
        return (atom.in_form(Form.DUMP),)
    if member := models.own_member(atom, name):
        return classes.bound(frame, node, member, atom)
    own = frame.read(atom.subject.added.slot(name)) if name in OWNABLE_FIELDS.get(atom.role, ()) else ()
    others = tuple(part for part in own if not (isinstance(part, Api) and part.subject.key == name))
    if others and (len(others) == len(own) or any(part.matters for part in others)):  # Not `a.b = a.b or []`.
        return others
    if name == "__class__":
        comparisons.note_unknown_test(frame, node, (atom,))
    guards = frame.environment.known.get(conditions.Present(atom.subject, name)) or ()
    frame.record(Read(frame.place(node), token, name, atom, spelling, guards, candidates))
    if name in FIXED_FIELDS and (name != "type" or atom.role is Role.EVENT):
        _find_other_callers(frame)
    return (atom.field(name, token),)


def _find_other_callers(frame: Frame) -> None:
    """A getter helper has its key from the caller, so its other callers are no concern."""
    activation = frame.activation
    for _ in range(MAX_HELPER_DEPTH):
        if not (activation.caller and activation.arguments and activation.context.closure):
            break
        if not any(atom.matters for atom in activation.arguments.atoms()):
            break
        if FIXED_FIELDS.isdisjoint(strings(tuple(activation.arguments.atoms()))):
            if activation.context.closure.wanted:
                break
            frame.analysis.want(activation.context.closure)
        activation = activation.caller.activation


def _field_of(frame: Frame, node: ir.Node, owner: Thing, name: str, spelling: Spelling) -> Value:
    if isinstance(owner, Module):
        return imports.module_member(frame, owner, name)
    slot = owner.slot(name)
    slot.is_inspected = True
    if slot.is_double or (name in schema.METHODS and isinstance(owner, Unknown) and requests.is_resource(owner)):
        return (imports.placeholder(frame, owner, name),)
    if name in doubles.MOCK_FIELDS:
        doubles.note_mock_field(frame, node, owner)
    if frame.has_assigned and (assigned := frame.environment.known.get((slot, frame.epoch))):
        return tuple(assigned)
    value = frame.read(slot)
    if isinstance(owner, (Instance, ClassValue)):
        value = classes.member(frame, node, owner, name, value)
    elif isinstance(owner, Mapping):
        value = classes.bound(frame, node, value, owner) if value else frame.read(owner.slot(Key.ELEMENT))
    elif isinstance(owner, Unknown):
        if owner.lead and (name in TELLING_FIELDS or name.encode() in frame.analysis.mattering_names):
            frame.analysis.follow(owner.lead)
        if owner.label == calls.PROTOTYPE:
            value = classes.bound(frame, node, value, owner)
        if not value and (shared := shared_state.read(frame, owner, name)):
            return shared
    elif isinstance(owner, Sequence) and name == "length":
        owner.is_counted = True
        return OPAQUE
    if value and value != NONE:
        return value
    return union(value, (imports.placeholder(frame, owner, name),))


def assign(frame: Frame, target: ir.Attribute | ir.Index, value: Value, statement: ir.Node) -> None:
    receiver, key = frame.evaluate(target.receiver), frame.evaluate(target.key)
    value_node = statement.value if isinstance(statement, ir.Assign) else None
    names = strings(key)
    for atom in receiver:
        if isinstance(atom, Api) and len(names) == 1:
            frame.store(atom.subject.added, names[0], value)
        elif isinstance(atom, Module) and len(names) == 1:
            frame.store(atom, atom.scope.lookup(names[0]), value)
        elif isinstance(atom, Thing):
            write_under(frame, atom, key, value, statement, value_node)
            if len(receiver) == len(key) == len(names) == 1:
                frame.has_assigned = True
                frame.environment.set((atom.slot(names[0]), frame.epoch), value)
            if len(names) == 1 and frame.module.is_test:
                doubles.note_store(frame, statement, atom, names[0], value)


def write_under(
    frame: Frame, owner: Thing, key: Value, value: Value, node: ir.Node, value_node: ir.Node | None
) -> None:
    if copied := tuple(source for atom in key if isinstance(atom, EachKey) for source in atom.sources):
        collections.copy_fields(frame, copied, owner)  # for key, value in options.items(): request[key] = value
        return
    if isinstance(owner, Sequence):
        owner.length = None
    elif len(key) == 1 and isinstance(key[0], Literal) and isinstance(key[0].value, str):
        frame.write(owner, key[0].value, value, node, key[0].node, value_node)
        if isinstance(owner, Unknown):
            shared_state.publish(frame, owner, key[0].value, value)
        return
    else:  # The key may be a constant from a module that has not been read.
        for atom in key if _takes_every_key(node) else ():
            if isinstance(atom, Literal) and atom.value in schema.SUPERSEDED_PARAMETERS:
                frame.write(owner, atom.value, OPAQUE, atom.node, atom.node)
        frame.store(owner, Key.KEYS, tuple(atom for atom in key if atom.matters and not atom.is_faint))
        owner.leads |= dict.fromkeys(atom.lead for atom in key if isinstance(atom, Unknown) and atom.lead)
    frame.write(owner, Key.ELEMENT, value, node, None, value_node)


def _takes_every_key(node: ir.Node) -> bool:
    """`for key in NAMES: request[key] = ...`, unless the loop compares the key, and so may leave some out."""
    key = node.target.key if isinstance(node, ir.Assign) and isinstance(node.target, ir.Index) else None
    key = node.key if isinstance(node, ir.Entry) else key
    loop = node.enclosing(ir.Loop)
    if not (isinstance(key, ir.Name) and loop and isinstance(loop.target, ir.Name) and loop.target.name == key.name):
        return False
    tests = [part for part in loop.body.walk() if isinstance(part, ir.Comparison)]
    return all(test.operator is ir.Operator.IN for test in tests if test.left.raw.text() == key.name)


def remove(owners: list[Thing], key: Value) -> None:
    for owner in owners:
        for name in strings(key):
            owner.slot(name).removed = True
