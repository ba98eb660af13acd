"""Tests of a value's class or kind: `isinstance`, `typeof`, `Array.isArray`."""

from __future__ import annotations

from flake8_interactions.flow import comparisons, conditions, declarations
from flake8_interactions.flow.environment import Changes, Outcome
from flake8_interactions.flow.facts import Test
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import ClassValue, Instance, Mapping, Sequence, Serialized, Unknown
from flake8_interactions.flow.roles import (
    ELEMENTS,
    RAW_ROLES,
    STRING_ROLES,
    Api,
    Form,
    Role,
)
from flake8_interactions.flow.values import NONE, Atom, Literal, Text, Value
from flake8_interactions.syntax import ir

LIST_KINDS = frozenset({"list", "tuple", "List", "Sequence", "Array"})
STRING_KINDS = frozenset({"str", "string", "bytes"})
MAPPING_KINDS = frozenset({"dict", "Dict", "Mapping"})


def kind_call(frame: Frame, node: ir.Call) -> Outcome | None:
    """`isinstance(a, B)` and `Array.isArray(a)`, which narrow the variable as well."""
    if node.name == "isinstance" and len(node.arguments) == 2:
        return instance_test(frame, node, node.arguments[0], frame.evaluate(node.arguments[0]), node.arguments[1])
    if node.name == "isArray" and len(node.arguments) == 1:
        return kind_test(frame, node.arguments[0], frame.evaluate(node.arguments[0]), {"Array"})
    return None


def instance_test(frame: Frame, node: ir.Node, operand: ir.Node | None, value: Value, classes: ir.Node) -> Outcome:
    options = _class_nodes(classes)
    named = [(option, atom) for option in options for atom in frame.evaluate(option)]
    declared = [(option, found) for option, atom in named if (found := declarations.sdk_value(frame, atom, option))]
    if not declared:
        kinds = {str(atom.name).rpartition(".")[2] for _, atom in named if isinstance(atom, Unknown)}
        return kind_test(frame, operand, value, kinds, own_class=all(isinstance(a, ClassValue) for _, a in named))
    when_true: Changes = {}
    when_false: Changes = {}
    names = {name for _, found in declared if found.is_narrowed for name in found.types}
    for atom in value:
        if isinstance(atom, Api) and names:
            tag = atom.field("event_type" if atom.role is Role.EVENT else "type", node)
            for option, found in declared:
                frame.record(Test(frame.place(node), option, found.types, tag, None))
            comparisons.narrow(frame, atom, names, True, when_true, when_false)
    if not any(isinstance(atom, Api) for atom in value):
        when_true |= _rebinding(frame, operand, tuple(found for _, found in declared))
    return Outcome((), when_true, when_false)


def _class_nodes(node: ir.Node) -> list[ir.Node]:
    """`(A, B)` or `A | B`."""
    if isinstance(node, (ir.Items, ir.Binary)):
        return [option for child in node.children if child for option in _class_nodes(child)]
    return [node]


def kind_test(frame: Frame, operand: ir.Node | None, value: Value, kinds: set[str], own_class: bool = False) -> Outcome:
    if kinds == {"undefined"}:
        return conditions.truth_of(frame, value).negated()
    answers = [(atom, _is_of_kind(atom, kinds, own_class)) for atom in value]
    passing = tuple(atom for atom, answer in answers if answer is not False)
    failing = tuple(atom for atom, answer in answers if answer is not True)
    when_true = conditions.truth_of(frame, passing).when_true
    if len(passing) < len(value):
        when_true |= _rebinding(frame, operand, passing)
    return Outcome((), when_true, _rebinding(frame, operand, failing) if len(failing) < len(value) else {})


def _is_of_kind(atom: Atom, kinds: set[str], own_class: bool) -> bool | None:
    """None where it may be either."""
    if "object" in kinds:
        return False if isinstance(atom, (Text, Literal)) else None
    if isinstance(atom, Api):
        if own_class:
            return False
        if atom.role in ELEMENTS and atom.role is not Role.STREAM:
            return True if kinds & LIST_KINDS else False if kinds <= STRING_KINDS | MAPPING_KINDS else None
        is_object = atom.role not in STRING_ROLES and atom.role not in RAW_ROLES and atom.role is not Role.DATA
        # An interaction is kept, since code that takes it as a dict as well must change in both places.
        is_model = atom.form is Form.SDK and atom.role is not Role.INTERACTION
        return (
            False if is_object and kinds <= STRING_KINDS | LIST_KINDS | (MAPPING_KINDS if is_model else set()) else None
        )
    if isinstance(atom, (Text, Serialized)) or (isinstance(atom, Literal) and isinstance(atom.value, str)):
        return bool(kinds & STRING_KINDS)
    for kind, names in (Sequence, LIST_KINDS), (Mapping, MAPPING_KINDS), (Instance, frozenset()):
        if isinstance(atom, kind) and kinds and kinds <= STRING_KINDS | LIST_KINDS | MAPPING_KINDS:
            return bool(kinds & names)
    return None


def _rebinding(frame: Frame, operand: ir.Node | None, value: Value) -> Changes:
    while isinstance(operand, ir.Cast):
        operand = operand.value
    is_local = isinstance(operand, ir.Name) and operand.variable.owner is frame.function
    return {operand.variable: value or NONE} if isinstance(operand, ir.Name) and is_local else {}
