"""Binding a value to the target of an assignment, a destructuring or a `case`."""

from flake8_interactions.flow import collections, comparisons, conditions, fields, kinds, variables
from flake8_interactions.flow.environment import Outcome
from flake8_interactions.flow.facts import Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Mapping
from flake8_interactions.flow.values import NONE, Value, union
from flake8_interactions.syntax import ir


def bind(frame: Frame, target: ir.Node, value: Value, statement: ir.Node) -> None:
    if isinstance(target, ir.Name):
        variables.assign_variable(frame, target.variable, value)
    elif isinstance(target, (ir.Attribute, ir.Index)):
        fields.assign(frame, target, value, statement)
    elif isinstance(target, ir.Cast):
        bind(frame, target.value, value, statement)
    elif isinstance(target, ir.Default):
        bind(frame, target.target, union(conditions.present(value), frame.evaluate(target.value)), statement)
    else:
        for part, part_value in _parts(frame, target, value, Spelling.PATTERN):
            bind(frame, part, part_value, statement)


def _parts(frame: Frame, pattern: ir.Node, value: Value, spelling: Spelling) -> list[tuple[ir.Node, Value]]:
    """The patterns inside a record or a list, each with its share of the value."""
    parts: list[tuple[ir.Node, Value]] = []
    value = frame.current(value)
    if isinstance(pattern, ir.Record):
        for entry in pattern.entries:
            if isinstance(entry, ir.Spread):
                rest = frame.thing(Mapping, entry)
                taken = [other.name for other in pattern.entries if isinstance(other, ir.Entry)]
                collections.copy_fields(frame, value, rest, taken)
                parts.append((entry.value, (rest,)))
            elif entry.value:
                parts.append((entry.value, fields.read_under(frame, entry, value, frame.evaluate(entry.key), spelling)))
    elif isinstance(pattern, ir.Items):
        offset = 0
        for position, item in enumerate(pattern.items):
            if isinstance(item, ir.Spread):
                offset = len(pattern.items)
                parts.append((item.value, frame.sequence(item, collections.elements(frame, value, item))))
            elif type(item) is not ir.Node:
                parts.append((item, collections.pick(frame, item, item, value, position - offset)))
    return parts


def match_case(frame: Frame, case: ir.Case, subject_node: ir.Node, subject: Value) -> Outcome:
    assert case.pattern is not None
    if isinstance(subject_node, ir.Constant) and isinstance(case.pattern, ir.Equals):  # switch (true)
        return conditions.split(frame, case.pattern.value)
    environment = frame.environment
    mark = environment.mark()
    outcome = _match(frame, case.pattern, subject_node, frame.current(subject))
    environment.apply(outcome.when_true)
    if case.guard:
        environment.apply(conditions.split(frame, case.guard).when_true)
    return Outcome((), environment.undo(mark), {} if case.guard else outcome.when_false)


def _match(frame: Frame, pattern: ir.Node, node: ir.Node | None, value: Value) -> Outcome:
    if isinstance(pattern, ir.Equals):
        return comparisons.equality(frame, pattern, value, frame.evaluate(pattern.value))
    if isinstance(pattern, ir.AnyOf):
        return conditions.either(frame, [_match(frame, option, node, value) for option in pattern.items])
    if isinstance(pattern, ir.AllOf):
        first = _match(frame, pattern.items[0], node, value)
        mark = frame.environment.mark()
        frame.environment.apply(first.when_true)
        bind(frame, pattern.items[-1], frame.current(value), pattern)
        return Outcome((), frame.environment.undo(mark), first.when_false)
    if not isinstance(pattern, (ir.Record, ir.Items)):
        bind(frame, pattern, value, pattern)
        return Outcome((), {}, {})
    outcomes = []
    if isinstance(pattern, ir.Record) and pattern.of_class:
        outcomes.append(kinds.instance_test(frame, pattern, node, value or NONE, pattern.of_class))
    outcomes += [_match(frame, part, None, share) for part, share in _parts(frame, pattern, value, Spelling.MATCH)]
    when_true = {key: known for outcome in outcomes for key, known in outcome.when_true.items()}
    failing = [outcome.when_false for outcome in outcomes if outcome.when_false]
    return Outcome((), when_true, failing[0] if len(failing) == 1 else {})
