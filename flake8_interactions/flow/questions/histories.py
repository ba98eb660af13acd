"""The entries of the lists that are sent as `input`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Send, reachable
from flake8_interactions.flow.questions.classes import is_replaced
from flake8_interactions.flow.questions.requests import comes, final_settings, is_elsewhere, is_in_time
from flake8_interactions.flow.roles import STRING_ROLES, Evidence, Role
from flake8_interactions.flow.values import (
    Api,
    Key,
    Literal,
    Object,
    Plain,
    Shape,
    Value,
    Write,
    has_shape,
    objects,
    strings,
    value_of,
)
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of


class Kind(Enum):
    STEP = auto()
    RESULT = auto()  # A `function_result`: a step now, which both eras accept among their own.
    BLOCK = auto()
    TURN = auto()
    OUTPUT = auto()
    STEPS = auto()  # A whole list of steps.
    STRING = auto()
    UNKNOWN = auto()


KINDS_IN_LIST = {Role.STEPS: Kind.STEP, Role.OUTPUTS: Kind.OUTPUT, Role.CONTENTS: Kind.BLOCK}
KINDS_OF_ROLE = {Role.STEPS: Kind.STEPS, Role.CONTENT: Kind.BLOCK, Role.OUTPUT: Kind.OUTPUT, Role.OUTPUTS: Kind.OUTPUT}


class Entry(NamedTuple):
    kind: Kind
    value: Value
    write: Write  # What put it in the history, or in the request if it stands alone.


class History(NamedTuple):
    """One value of `input`, with all the requests that send it."""

    sends: list[tuple[Send, Write]]
    holder: Value | None  # The list. None for a value outside any.
    entries: list[Entry]

    @property
    def send(self) -> Send:
        return self.sends[0][0]

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]


def histories(facts: Facts) -> list[History]:
    lists: dict[Value, list[tuple[Send, Write]]] = {}
    alone: dict[tuple[Value, Write], History] = {}
    for send in facts.sends:
        for write in final_settings(facts, send, "input"):
            for value in _own_values(facts, write, [send]):
                if _is_list(value):
                    lists.setdefault(value, []).append((send, write))
                elif not isinstance(value, (Plain, Literal)):
                    alone[value, write] = History([(send, write)], None, [Entry(kind_of(value), value, write)])
    entries = {held: _entries(facts, held, sends) for held, sends in lists.items()}
    builders: dict[Write, set[ir.Function | None]] = defaultdict(set)  # Of the steps that an `input` may have.
    for held, sends in lists.items():
        functions = {step.enclosing(ir.Function) for step in _step_nodes(entries[held], Shape.RECORD)}
        for _, write in sends:
            builders[write] |= functions
    found = []
    for held, sends in lists.items():
        own = {builder for _, write in sends for builder in builders[write]}
        found.append(History(sends, held, _without_converted(entries[held], own)))
    return [*found, *alone.values()]


def _step_nodes(entries: list[Entry], *shapes: Shape) -> list[ir.Node]:
    """Where the program makes those that are steps."""
    steps = objects((entry.value for entry in entries if entry.kind is Kind.STEP), *shapes)
    return [step.node for step in steps if step.node]


def _own_values(facts: Facts, write: Write, sends: list[Send]) -> list[Value]:
    """A helper that makes lists for several providers holds the entries of all."""
    values = value_of(write)

    def is_for(send: Send, value: Value) -> bool:
        return not is_elsewhere(facts, value, send) and (len(values) < 2 or comes(facts, send, value, write))

    return [value for value in values if any(is_for(send, value) for send in sends)]


def _is_list(value: Value) -> bool:
    if isinstance(value, Api):
        return value.role in KINDS_IN_LIST
    if has_shape(value, Shape.UNKNOWN):
        return any(part.writes(Key.ELEMENT) or part.copies() for part in objects([value]) if not part.names())
    return has_shape(value, Shape.LIST)


def _entries(facts: Facts, holder: Value, sends: list[tuple[Send, Write]]) -> list[Entry]:
    def in_time(writes: list[Write]) -> list[Write]:
        return [w for w in writes if any(is_in_time(facts, w, send, in_any_order=True) for send, _ in sends)]

    senders = [send for send, _ in sends]

    def own(write: Write) -> list[Value]:
        return _own_values(facts, write, senders)

    entries: list[Entry] = []
    parts, seen = [(holder, sends[0][1])], {holder}
    for part, write in parts:
        if isinstance(part, Api) and part.role in KINDS_IN_LIST:
            entries.append(Entry(KINDS_IN_LIST[part.role], part, write))
            inner = [(added, write) for added in facts.ask.added(part)]
        elif isinstance(part, Object) and part.shape in (Shape.LIST, Shape.UNKNOWN):
            entries += [Entry(Kind.UNKNOWN, part, write)] * (part.shape is Shape.UNKNOWN)
            for added in in_time(part.writes(Key.ELEMENT, inherited=False)):
                entries += [Entry(kind_of(element), element, added) for element in own(added)]
            inner = [(value, copy) for copy in in_time(part.copies()) for value in own(copy)]  # type: ignore[misc]
        else:
            continue
        parts += [(other, write) for other, write in inner if isinstance(other, Api) or other not in seen]
        seen.update(other for other, _ in inner)
    facts.ask.count(len(parts) + len(entries))
    ours = {function_of(send.node) for send in senders}
    steps = _step_nodes(entries)
    adds_steps = any(function_of(step) in ours for step in steps)
    in_classes = {step.enclosing(ir.Class): step for step in steps}.values()
    entries = [entry for entry in entries if not _is_overridden(entry, in_classes)]
    return [entry for entry in entries if not _is_in_a_twin(facts, entry, ours, adds_steps=adds_steps)]


def _is_overridden(entry: Entry, steps: Iterable[ir.Node]) -> bool:
    """A turn in a method for which the class that makes the steps has one of its own."""
    turn = entry.value.node if entry.kind is Kind.TURN and isinstance(entry.value, Object) else None
    return turn is not None and any(is_replaced(turn, step) for step in steps)


def _is_in_a_twin(facts: Facts, entry: Entry, senders: Container[ir.Node], *, adds_steps: bool) -> bool:
    """All that one class or function makes is one list to us. A turn beside another model's request is for that.

    So is a turn from elsewhere, if the class has several instances and the sender adds steps to its own.
    """
    listed, turn = entry.write.owner, entry.value
    if not (entry.kind is Kind.TURN and isinstance(turn, Object) and turn.node and listed.node):
        return False
    home, maker, owner = function_of(turn.node), function_of(listed.node), listed.node.enclosing(ir.Class)
    if home in senders or home is maker:
        return False
    is_one_of_several = owner is not None and not owner.contains(home) and facts.once(_instance_counter)(owner) > 1
    if is_one_of_several and (adds_steps or _names_model(home.lowered() if isinstance(home, ir.Function) else home)):
        return True
    calls = listed.handovers() if len(facts.ask.callers(maker)) > 1 else ()
    return any(_names_model(call) for call in calls if function_of(call) is home)


def _names_model(node: ir.Node) -> bool:
    return any(isinstance(option, ir.Entry) and option.name == "model" for option in node.walk(lambda _: False))


def _instance_counter(facts: Facts) -> Callable[[ir.Class], int]:
    """It counts the calls outside tests, whether or not the flow has passed through them."""

    @cache
    def count(made: ir.Class) -> int:
        name, paths = made.name or "", {made.snippet.page.path}
        for _ in range(2):  # A package's index may stand between.
            paths |= {importer for path in paths for importer in facts.project.importers(path)}
        users = (user for user in facts.programs if user.source.page.path in paths and not facts.ask.is_in_test(user))
        nodes = (node for user in users for node in user.walk(lambda function: name in function.text))
        return sum(isinstance(node, ir.Call) and node.name == name for node in nodes)

    return count


def _without_converted(entries: list[Entry], builders: set[ir.Function | None]) -> list[Entry]:
    """A function that looks at each entry's role or type and builds steps lets through only what is a step already."""

    def is_converted(turn: Value) -> bool:
        if not builders or not isinstance(turn, Object):
            return False
        readers = {node.enclosing(ir.Function) for key in ("role", "type") for node in turn.readers(key)}
        maker = turn.node.enclosing(ir.Function) if turn.node and turn.writes("role") else None
        return bool((readers & builders) - {maker, None})

    return [entry for entry in entries if entry.kind not in (Kind.TURN, Kind.BLOCK) or not is_converted(entry.value)]


def kind_of(value: Value) -> Kind:
    if is_string(value):
        return Kind.STRING
    if isinstance(value, Api):
        if value.role is Role.CONTENT and value.origin.evidence is Evidence.TYPE:
            return Kind.UNKNOWN  # It may be one arm of `Content | Step`.
        if value.role is Role.STEP:
            return Kind.RESULT if value.only("function_result") else Kind.STEP
        if value.role is Role.CONTENT and value.types.isdisjoint(schema.CONTENT_TYPES):
            return Kind.UNKNOWN  # The tests on the way let no block through.
        return KINDS_OF_ROLE.get(value.role, Kind.UNKNOWN)
    if not isinstance(value, Object) or value.shape in (Shape.DEFINITION, Shape.DECLARED):
        return Kind.UNKNOWN
    if value.shape is Shape.LIST:
        inner = [element for element in elements_of(value) if not has_shape(element, Shape.LIST)]
        return Kind.STEPS if {Kind.STEP, Kind.RESULT, Kind.STEPS} & set(map(kind_of, inner)) else Kind.UNKNOWN
    if not any(write.key or value.shape is Shape.RECORD for write in value.writes("type")):
        return Kind.TURN if role_keys(value) else Kind.UNKNOWN
    types = set(strings(value.stored("type")))
    if types == {"function_result"}:
        return Kind.RESULT
    if types and types <= schema.STEP_TYPES:
        return Kind.STEP
    return Kind.BLOCK if types and types <= schema.CONTENT_TYPES else Kind.UNKNOWN


def role_keys(turn: Object) -> list[ir.Node]:
    """Where it is given its `role`. If no code names that, as a framework or a position fills it, the class's field."""
    members = turn.node.members if isinstance(turn.node, ir.Class) else ()
    written = [write.key for write in turn.writes("role") if write.key]
    if any(isinstance(own.value, ir.Function) and "model_serializer" in own.value.preamble for own in members):
        return []  # It is sent as whatever that makes of it.
    fields = {member.name: member for member in members}
    is_declared = {"role", "content"} <= fields.keys() and "type" not in fields and turn.shape is Shape.INSTANCE
    return [fields["role"].key] if is_declared and not written else written


def elements_of(listed: Object, *, search: bool = True) -> list[Value]:
    """Its elements, and the API's lists that it copies."""
    parts = reachable([listed], lambda part: objects(part.sources(search=search), Shape.LIST))
    return listed.stored(Key.ELEMENT, search=search) + [
        v for part in parts for v in part.sources(search=search) if isinstance(v, Api)
    ]


def is_string(value: Value) -> bool:
    if isinstance(value, Api):
        return value.role in STRING_ROLES or (value.role is Role.DATA and value.subject.key in ("text", "output_text"))
    return value is Plain.STRING or isinstance(value, Literal) or has_shape(value, Shape.JSON)


def outputs_within(values: Iterable[Value]) -> Iterator[Api]:
    """The legacy lists that a part of a history is, is taken from, or has as its content."""

    def inner(value: Value) -> list[Value]:
        if not isinstance(value, Object) or value.shape not in (Shape.LIST, Shape.RECORD, Shape.INSTANCE):
            return []
        if value.shape is Shape.LIST:
            return elements_of(value, search=False)
        return [*value.stored("content", search=False), *value.stored("parts", search=False)]

    for value in reachable(values, inner):
        if isinstance(value, Api) and value.role in (Role.OUTPUTS, Role.OUTPUT):
            yield from filter(None, [value.nearest(Role.OUTPUTS)])
