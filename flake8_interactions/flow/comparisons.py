"""Tests of a value's tag, in every spelling, and what each narrows."""

from __future__ import annotations

import re
from collections.abc import Callable

from flake8_interactions import schema
from flake8_interactions.flow import collections, conditions, fields, kinds, records, streams
from flake8_interactions.flow.environment import Changes, Outcome
from flake8_interactions.flow.facts import Spelling, Test
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Key, Mapping, Thing, Unknown
from flake8_interactions.flow.roles import (
    ANY_TYPE,
    ELEMENTS,
    RAW_ROLES,
    UNLISTED_TYPE,
    Api,
    Evidence,
    Form,
    Role,
    Source,
)
from flake8_interactions.flow.values import NONE, Atom, Literal, Value, strings
from flake8_interactions.syntax import ir

Matcher = Callable[[str, str], bool]  # Whether a name passes a test against a string.

# 'event: content.delta', or '"event_type": "content.delta"'
AROUND_EVENT_NAME = re.compile(r"""^(?:event:\s*|\\?"event_type\\?":\s*)?(?:\\?")?|(?:\\?"|\\[nr]|\s)+$""")


def compare(frame: Frame, node: ir.Comparison) -> Outcome:
    operator = node.operator
    if isinstance(node.left, ir.TypeOf) and isinstance(node.right, ir.Constant):
        outcome = kinds.kind_test(frame, node.left.value, frame.evaluate(node.left.value), {str(node.right.value)})
    elif operator is ir.Operator.INSTANCE:
        outcome = kinds.instance_test(frame, node, node.left, frame.evaluate(node.left), node.right)
    elif operator in (ir.Operator.IN, ir.Operator.NOT_IN):
        item, container = frame.evaluate(node.left), frame.evaluate(node.right)
        outcome = _also(
            membership(frame, node, node.left, item, container), records.by_presence(frame, node.right, item)
        )
    else:
        left, right = frame.evaluate(node.left), frame.evaluate(node.right)
        collections.note_key_test(left)
        if operator is ir.Operator.OTHER:  # len(outputs) > 0
            return conditions.truth_of(frame, left)._replace(value=(), when_false={})
        outcome = _also(equality(frame, node, left, right), records.by_field(frame, node.left, right))
        if _is_given(node.left) and len(left) == len(right) == 1 and strings(left) and strings(right):
            outcome = outcome._replace(certain=strings(left) == strings(right))
    return outcome.negated() if operator in (ir.Operator.UNEQUAL, ir.Operator.NOT_IN) else outcome


def _also(outcome: Outcome, known: tuple[Changes, Changes]) -> Outcome:
    if not known[0] and not known[1]:
        return outcome
    return outcome._replace(when_true=outcome.when_true | known[0], when_false=outcome.when_false | known[1])


def _is_given(node: ir.Node) -> bool:
    """Whether it is a parameter, whose value is this caller's alone."""
    bindings = node.variable.bindings if isinstance(node, ir.Name) else ()
    return len(bindings) == 1 and isinstance(bindings[0].parent, ir.Parameter)


def equality(frame: Frame, node: ir.Node, left: Value, right: Value) -> Outcome:
    if right == NONE or left == NONE:
        return conditions.truth_of(frame, left if right == NONE else right).negated()
    if left and all(isinstance(atom, Literal) for atom in left):
        left, right = right, left
    return name_test(frame, node, left, right)


def membership(frame: Frame, node: ir.Node, operand: ir.Node, item: Value, container: Value) -> Outcome:
    collections.note_key_test(item)
    names = collections.stored_elements(frame, container)
    return _also(_membership(frame, node, item, container), records.by_field(frame, operand, names))


def _membership(frame: Frame, node: ir.Node, item: Value, container: Value) -> Outcome:
    """`tag in NAMES`, `"delta" in tag`, or `"outputs" in body`."""
    tests_key = isinstance(node, ir.Comparison) and not frame.module.python  # JavaScript's `in` takes no string.
    if strings(item) and not tests_key and any(is_tag(atom) for atom in container):
        return name_test(frame, node, container, item, lambda name, part: part in name)
    if any(is_tag(atom) for atom in item):
        return name_test(frame, node, item, members(frame, container))
    receivers = [a for a in container if isinstance(a, Mapping) or (isinstance(a, Api) and a.role not in ELEMENTS)]
    return has_field(frame, node, container, item) if receivers and strings(item) else Outcome((), {}, {})


def has_field(frame: Frame, node: ir.Node, receiver: Value, key: Value) -> Outcome:
    found = fields.read_under(frame, node, receiver, key, Spelling.PRESENCE)
    return conditions.truth_of(frame, tuple(atom for atom in found if isinstance(atom, Api)))._replace(value=())


def members(frame: Frame, container: Value) -> Value:
    """A collection's elements, or a table's keys."""
    found: Value = ()
    for atom in container:
        if isinstance(atom, Mapping):
            frame.read(atom.slot(Key.KEYS))
            for lead in atom.leads if Key.ELEMENT in atom.slots else ():
                frame.analysis.follow(lead)
            for key in [key for key in atom.slots if isinstance(key, str)]:
                found += tuple(Literal(write.key, key) for write in atom.writes(key) if write.key)
        elif isinstance(atom, Thing):
            found += collections.stored_elements(frame, (atom,)) or (atom,)
    return found


def is_tag(atom: Atom) -> bool:
    if isinstance(atom, Api):
        return atom.role is Role.TAG or atom.role in RAW_ROLES
    return isinstance(atom, Unknown) and atom.label in ("event_type", "type")


def name_test(frame: Frame, node: ir.Node, tags: Value, names: Value, matches: Matcher | None = None) -> Outcome:
    when_true: Changes = {}
    when_false: Changes = {}
    for tag in tags:
        if not is_tag(tag):
            continue
        if isinstance(tag, Unknown):
            _recognise(frame, node, tag, names, matches)
        elif isinstance(tag, Api):
            passing, is_exact = _record_tests(frame, node, tag, names, matches)
            if tag.parent and tag.role is Role.TAG and tag.subject.key != "status":
                narrow(frame, tag.parent, passing, is_exact, when_true, when_false)
            elif tag.role is Role.LINE and passing and passing <= schema.EVENT_NAMES:  # It names the data's event.
                narrow(frame, streams.parsed(tag), passing, is_exact, when_true, when_false)
    return Outcome((), when_true, when_false)


def note_unknown_test(frame: Frame, node: ir.Node, value: Value) -> None:
    """The program tells these values apart by their type, in a way that we do not follow."""
    for atom in value:
        if isinstance(atom, Api) and atom.role is Role.STEP:
            frame.record(Test(frame.place(node), node, frozenset(), atom.field("type", node), None))


def _record_tests(
    frame: Frame, node: ir.Node, tag: Api, names: Value, matches: Matcher | None
) -> tuple[set[str], bool]:
    passing: set[str] = set()
    is_exact = True
    for name in names:
        if isinstance(name, Literal) and isinstance(name.value, str):
            written = AROUND_EVENT_NAME.sub("", name.value) if tag.role in RAW_ROLES else name.value
            if name.value and not written:
                continue  # `line.startswith("event:")` holds for every event, and handles none.
            # In a raw line, anything may follow the name or stand before it, so only the whole name is told.
            passed = _passing(written, None if tag.role in RAW_ROLES and written in ANY_TYPE else matches)
            frame.record(Test(frame.place(node), name.node, passed, tag, written))
            passing |= passed
        elif name is not NONE[0] and not (isinstance(name, Unknown) and name.lead and name.lead.spent):
            frame.analysis.trace(name)
            frame.record(Test(frame.place(node), node, frozenset(), tag, None))
            is_exact = False
    return passing, is_exact


def _passing(written: str, matches: Matcher | None) -> frozenset[str]:
    return frozenset([name for name in ANY_TYPE if matches(name, written)] if matches else [written])


def narrow(frame: Frame, atom: Api, names: set[str], is_exact: bool, when_true: Changes, when_false: Changes) -> None:
    frame.has_narrowed = True
    before = frame.environment.known.get(atom.subject)
    before = ANY_TYPE if before is None else before
    unlisted = {UNLISTED_TYPE} if not is_exact or not names <= ANY_TYPE else set()
    when_true[atom.subject] = before & (names | unlisted)
    when_false[atom.subject] = before - (names - {UNLISTED_TYPE})


def _recognise(frame: Frame, node: ir.Node, tag: Unknown, names: Value, matches: Matcher | None) -> None:
    """Only this API has an `event_type` of "content.delta", or a delta of the type "arguments_delta"."""
    is_event = tag.label == "event_type"
    telling = schema.TELLING_EVENTS if is_event else {schema.ARGUMENTS_DELTA}
    if matches or telling.isdisjoint(strings(names)):
        for name in names if is_event and frame.module.is_seed else ():
            frame.analysis.trace(name)
        return
    found = Source(frame.place(node), Evidence.SHAPE).value(Role.EVENT if is_event else Role.DELTA, Form.REST)
    # An object of the user's own class may have other fields than an event, so only its tag is taken for one.
    owner = tag.parent if isinstance(tag.parent, Unknown) else tag
    if owner.shape is None:
        owner.shape = found.field(str(tag.label), node) if owner is tag else found
        owner.changeable = True
        frame.analysis.matter(owner)
        for slot in owner.slots.values():
            frame.analysis.notify(slot)
        frame.analysis.run_again(frame.activation)
