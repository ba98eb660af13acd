"""What a condition tells about the branch that it leads to."""

from __future__ import annotations

from typing import NamedTuple

from flake8_interactions.flow import comparisons, kinds
from flake8_interactions.flow.environment import Changes, Outcome
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.roles import Api, Role, Subject
from flake8_interactions.flow.values import NONE, OPAQUE, Knowledge, Value, Verdict, union
from flake8_interactions.syntax import ir


class Present(NamedTuple):
    """The environment's key for "this field has been seen to be there". It maps to the tokens that saw it."""

    owner: Subject
    name: object


def split(frame: Frame, node: ir.Node) -> Outcome:
    """Evaluate a condition. Its value is left empty where it is just a truth value."""
    if isinstance(node, ir.Not):
        return split(frame, node.value).negated()
    if isinstance(node, ir.Logical):
        return _logical(frame, node)
    if isinstance(node, ir.Comparison):
        return comparisons.compare(frame, node)
    if isinstance(node, ir.Call) and (outcome := kinds.kind_call(frame, node)):
        return outcome
    return truth_of(frame, frame.evaluate(node))


def _logical(frame: Frame, node: ir.Logical) -> Outcome:
    environment = frame.environment
    left = split(frame, node.left)
    conjunction = node.operator is ir.Operator.AND
    onward, settled = (left.when_true, left.when_false) if conjunction else (left.when_false, left.when_true)
    mark = environment.mark()
    environment.apply(onward)
    right = split(frame, node.right)
    reached = environment.undo(mark)
    when_true, when_false = reached | right.when_true, reached | right.when_false
    if conjunction:
        return Outcome(right.value, when_true, environment.join([settled, when_false]))
    return Outcome(union(present(left.value), right.value), environment.join([settled, when_true]), when_false)


def either(frame: Frame, outcomes: list[Outcome]) -> Outcome:
    when_false: Changes = {}
    for outcome in outcomes:
        for key, known in outcome.when_false.items():
            when_false[key] = when_false.get(key, known) & known if isinstance(key, Subject) else known
    return Outcome((), frame.environment.join([outcome.when_true for outcome in outcomes]), when_false)


def present(value: Value) -> Value:
    return tuple(atom for atom in value if atom is not NONE[0]) if NONE[0] in value else value


def truth_of(frame: Frame, value: Value) -> Outcome:
    seen: Changes = {}
    verdicts = []
    for atom in value:
        if isinstance(atom, Api):
            seen |= presence(atom)
        elif isinstance(atom, Verdict):
            verdicts.append(atom)
    if not verdicts:
        return Outcome(value, seen, {})
    trues = [_restored(frame, verdict.when_true) for verdict in verdicts if verdict.when_true is not None]
    falses = [_restored(frame, verdict.when_false) for verdict in verdicts if verdict.when_false is not None]
    rest = tuple(atom for atom in value if not isinstance(atom, Verdict))
    join = frame.environment.join
    return Outcome(rest, seen | join(trues), {} if NONE[0] in rest else join(falses))


def presence(atom: Api) -> Changes:
    """That a value is there shows that each field on the way to it is."""
    return {
        Present(link.parent.subject, link.subject.key): (link.token,)
        for link in atom.lineage()
        if link.parent and isinstance(link.subject.key, str) and link.role is not Role.TAG
    }


def _restored(frame: Frame, knowledge: Knowledge) -> Changes:
    changes: Changes = dict(knowledge)
    for key, types in changes.items():
        if isinstance(key, Subject):
            frame.has_narrowed = True
            before = frame.environment.known.get(key)
            changes[key] = types if before is None else types & before
    return changes


@evaluates(ir.Not, ir.Logical, ir.Comparison)
def condition(frame: Frame, node: ir.Node) -> Value:
    outcome = split(frame, node)
    if isinstance(node, ir.Logical) and (outcome.when_true or outcome.when_false):
        frame.environment.apply(frame.environment.join([outcome.when_true, outcome.when_false]))
    return outcome.value or remembered(frame, outcome)


def remembered(frame: Frame, outcome: Outcome) -> Value:
    """A truth value that narrows wherever it is tested: after a variable, a helper or a `filter`."""
    return _verdict(frame, _knowledge(outcome.when_true), _knowledge(outcome.when_false))


def as_verdict(frame: Frame, truth: bool) -> Value:
    """`return True`, which tells the caller all that is known here."""
    knowledge = _knowledge(frame.environment.known)
    return _verdict(frame, knowledge if truth else None, None if truth else knowledge)


def _knowledge(changes: Changes) -> Knowledge:
    return tuple(
        (key, known) for key, known in changes.items() if isinstance(key, (Subject, Present)) and known is not None
    )


def _verdict(frame: Frame, when_true: Knowledge | None, when_false: Knowledge | None) -> Value:
    if when_true == () == when_false:
        return OPAQUE
    key = Verdict, when_true, when_false
    return frame.analysis.interned.get(key) or frame.analysis.interned.setdefault(
        key, (Verdict(when_true, when_false),)
    )
