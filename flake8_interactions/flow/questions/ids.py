"""Which models and agents a request may name."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from operator import eq

from flake8_interactions.flow.facts import Facts, Send, reachable
from flake8_interactions.flow.questions.conditions import Supposed, conditions, truth
from flake8_interactions.flow.questions.defaults import defaults_of
from flake8_interactions.flow.questions.requests import comes, final_settings
from flake8_interactions.flow.values import Literal, Value, Write, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of

PREFIX = "models/"
CHECKS = ("isinstance", "len")


def ids_sent(facts: Facts, send: Send, wanted: Collection[str]) -> Iterator[tuple[str, Literal]]:
    """Those of the wanted ids that get as far as the request, each with the string that holds it."""
    values = [
        value for key in ("model", "agent") for w in final_settings(facts, send, key) for value in _of(facts, send, w)
    ]
    literals = [value for value in values if isinstance(value, Literal)]
    literals += defaults_of(facts, send, values, wanted)
    for literal in dict.fromkeys(literals):
        name = literal.value.rpartition("/")[2]
        supposed = Supposed(facts, partial(eq, literal), literal.value)
        if name in wanted and not _is_replaced(supposed, literals) and _gets_through(supposed, send):
            yield name, literal


def _of(facts: Facts, send: Send, write: Write) -> Sequence[Value]:
    match write.value_node:
        case ir.Template(children=[ir.Constant(value=start), ir.Node() as rest]) if start == PREFIX:
            return facts.ask.values(rest)
    return [value for value in value_of(write) if comes(facts, send, value, write)]


def _is_replaced(named: Supposed, ids: list[Literal]) -> bool:
    """`ALIASES.get(model, model)` or `if model == OLD: model = NEW`, where another id is given for this one."""
    for other in (other.node for other in ids if other.value != named.text):
        if isinstance(other.parent, ir.Entry) and other.parent.name == named.text:
            return True
        branch = other.enclosing(ir.If)
        if branch and branch.then.contains(other) and truth(named.facts, branch.test, named.passes):
            return True
    return False


def _gets_through(named: Supposed, send: Send) -> bool:
    """A router looks at the id, and sends only some to this API."""

    def is_stopped(node: ir.Node) -> bool:
        return any(_may_stop(named, test, needed) for test, needed in conditions(node))

    def callers(node: ir.Node) -> list[ir.Node]:
        calls = [] if is_stopped(node) else named.facts.ask.callers(function_of(node))
        return [call for call in calls if any(map(named.is_at, call.walk()))]

    ways = reachable([send.node], callers)
    return not any(map(is_stopped, ways)) or any(not is_stopped(node) and not callers(node) for node in ways)


def _may_stop(named: Supposed, test: ir.Node, needed: bool) -> bool:
    """A test that hands the id to code that we cannot judge may, unlike one that only asks whether there is an id."""
    if (outcome := truth(named.facts, test, named.passes)) is not None:
        # A switch that the program's user sets says nothing about the id.
        return outcome is not needed and truth(named.facts, test, lambda _: None) is None
    if sum(function_of(send.node) is function_of(test) for send in named.facts.sends) > 1:
        return False  # It may only choose between `agent` and `model`.
    users = (node.parent for node in test.walk() if node is not test and named.is_at(node))
    return any(isinstance(user, ir.Index) or (isinstance(user, ir.Call) and user.name not in CHECKS) for user in users)
