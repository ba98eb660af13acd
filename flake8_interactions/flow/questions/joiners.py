"""Generators that pass a stream on, with the pieces of each tool call put together."""

from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.roles import Evidence, Role
from flake8_interactions.flow.values import Api, Subject
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare


class Joiners(NamedTuple):
    functions: set[ir.Function]
    whole_calls: set[Subject]  # The events among which a delta with a whole call is sent on.
    whole_arguments: set[Subject]  # And those among which one `arguments_delta` with all the text is.


def joiners(facts: Facts) -> Joiners:
    found = Joiners(set(), set(), set())
    for growth in facts.growths:
        event, function = growth.fragment.nearest(Role.EVENT), growth.node.enclosing(ir.Function)
        if event and function and growth.fragment.subject.key == "arguments" and _yields_events(facts, function):
            found.functions.add(function)
            records = [node for node in function.walk() if isinstance(node, ir.Record) and not _is_taken_apart(node)]
            if any(record.entry("index") and record.entry("delta") for record in records):
                types = [entry.value for record in records if (entry := record.entry("type"))]
                is_text = any(isinstance(node, ir.Constant) and node.value == schema.ARGUMENTS_DELTA for node in types)
                (found.whole_arguments if is_text else found.whole_calls).add(event.subject)
    return found


def _yields_events(facts: Facts, function: ir.Function) -> bool:
    yielded = (bare(node.value) for node in function.walk() if isinstance(node, ir.Yield))
    values = (value for node in yielded for value in facts.ask.values(node))
    return any(isinstance(value, Api) and value.role is Role.EVENT for value in values)


def _is_taken_apart(record: ir.Record) -> bool:
    return isinstance(record.parent, ir.Case) or (
        isinstance(record.parent, ir.Assign) and record.parent.target is record
    )


def gets_whole_calls(facts: Facts, value: Api) -> bool:
    """The value is an event, or a part of one."""
    event = value.nearest(Role.EVENT)
    return event is not None and (event.subject in facts.once(joiners).whole_calls or _is_made(facts, event))


def gets_whole_arguments(facts: Facts, value: Api) -> bool:
    event = value.nearest(Role.EVENT)
    return event is not None and (event.subject in facts.once(joiners).whole_arguments or _is_made(facts, event))


def _is_made(facts: Facts, event: Api) -> bool:
    """By a joiner, with the SDK's class."""
    return (
        event.origin.evidence is Evidence.TYPE
        and isinstance(event.origin.node, ir.Call)
        and is_in_joiner(facts, event.origin.node)
    )


def is_in_joiner(facts: Facts, node: ir.Node) -> bool:
    return node.enclosing(ir.Function) in facts.once(joiners).functions
