"""Keeps the callers of a shared helper apart.

What a helper such as `without_none(record)` makes is one object, with the keys of all its callers' records. A request
has only those of the calls whose results lead to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Send, reachable
from flake8_interactions.flow.questions.callees import functions_named, results_of
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.values import Literal, Object, Shape, Value, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of, only_value, references

# The options of a call under which a whole request is given.
BODY_OPTIONS = frozenset({"body", "data", "json", "payload", *schema.NESTED_REQUESTS})
GROWERS = ("append", "extend", "push", "update")


def own_parts(facts: Facts, send: Send, owner: Object, use: ir.Node) -> dict[Object, None]:
    """The object, and what it copies on its way to this use."""

    def copied(part: Object) -> list[Object]:
        return objects(own_values(facts, send, part.node, use, part.sources()) if part.node else part.sources())

    return reachable(objects(own_values(facts, send, send.node, use, [owner])), copied)


def is_mixed(facts: Facts, send: Send, part: Object, use: ir.Node) -> bool:
    """Whether it is a shared helper's copy, and we cannot tell which of the calls leads to the use."""
    own, others = _calls(facts, send, part.node, use) if part.node and part.copies() else ([], [])
    return bool(others) and not own


def own_values(facts: Facts, send: Send, node: ir.Node, use: ir.Node, values: Sequence[Value]) -> Sequence[Value]:
    """Of the values at a node, those that are not known to be given only by calls that lead elsewhere."""
    own, others = _calls(facts, send, node, use) if values else ([], [])
    if not (own and others):
        return values
    strangers = _given(facts, others) - _given(facts, own)
    # What a rest parameter holds is made at the call.
    strangers.update(made for made in objects(values) if made.node in others)
    return [value for value in values if value not in strangers]


def _calls(facts: Facts, send: Send, node: ir.Node, use: ir.Node) -> tuple[list[ir.Node], list[ir.Node]]:
    """Those of the function around the node that are seen to lead to the use, and the others."""
    known, key = facts.once(_known_calls), (send.node, send.origin, helper := function_of(node), use)
    if key not in known:
        calls = facts.ask.callers(helper) if isinstance(helper, ir.Function) else []
        own = _leading_to(facts, send, use, helper, calls) if len(calls) > 1 else calls
        known[key] = own, [call for call in calls if call not in own]
    return known[key]


def _known_calls(_: Facts) -> dict[object, tuple[list[ir.Node], list[ir.Node]]]:
    return {}


def _leading_to(facts: Facts, send: Send, use: ir.Node, helper: ir.Node, calls: list[ir.Node]) -> list[ir.Node]:
    if helper not in ways_to(facts, send.node):
        leading = _slice(facts, send, use) if isinstance(helper, ir.Function) and results_of(helper) else calls
        return [call for call in calls if call in leading]
    # A runner such as `run(function, **options)` is also handed other functions, and `post(url, body)` other URLs.
    url = send.origin.url
    if helper.contains(url) if url else schema.METHODS.intersection(map(_name_of, send.node.walk())):
        return calls
    given = {call: reachable(_arguments(call), _pieces) for call in calls}
    # A constant or a field may hold the address for all of them.
    return [call for call in calls if any(_is_address(facts, send, node) for node in given[call])] or calls


def _pieces(node: ir.Node) -> list[ir.Node]:
    """What an address is put together from."""
    is_joined = isinstance(node, (ir.Template, ir.Binary, ir.Attribute))
    return [piece for piece in (node.children if is_joined else [only_value(node)]) if piece]


def _name_of(node: ir.Node) -> str | None:
    return node.name if isinstance(node, (ir.Name, ir.Attribute)) else None


def _is_address(facts: Facts, send: Send, node: ir.Node) -> bool:
    if send.origin.url is None:
        return _name_of(node) == "interactions"
    return any(isinstance(value, Literal) and value.node is send.origin.url for value in facts.ask.values(node))


def _slice(facts: Facts, send: Send, use: ir.Node) -> dict[ir.Node, None]:
    found = reachable([use], partial(_earlier, facts, send))
    facts.ask.count(len(found))
    return found


def _arguments(call: ir.Node) -> list[ir.Node]:
    if not isinstance(call, ir.Call):
        return []
    named = [entry.value for entry in call.keywords.entries] if call.keywords else []
    return [node for node in (*call.arguments, call.keywords, *named) if node]


def _given(facts: Facts, calls: Iterable[ir.Node]) -> set[Value]:
    return {value for call in calls for node in _arguments(call) for value in facts.ask.values(node)}


def _earlier(facts: Facts, send: Send, node: ir.Node) -> list[ir.Node]:
    """The expressions that this one may be, or be a copy of."""
    match node:
        case ir.Name():
            return _assigned(facts, send, node)
        case ir.Attribute():
            owners = objects(facts.ask.values(node.receiver), Shape.INSTANCE, Shape.RECORD, Shape.DEFINITION)
            writes = (write for owner in owners for write in owner.writes(node.name, search=False))
            return [node.receiver, *(write.value_node for write in writes if write.value_node)]
        case ir.Call() if node is not send.node and (functions := functions_named(facts, node.callee)):
            return [*_passed_on(facts, node, node), *(found for one in functions for found in results_of(one))]
        case ir.Entry() if node.name and node.name not in BODY_OPTIONS:
            return []
    return [child for child in node.children if child]


def _assigned(facts: Facts, send: Send, name: ir.Name) -> list[ir.Node]:
    found: list[ir.Node] = []
    for other in references(name):
        holder, function = other.parent, name.variable.owner
        if isinstance(holder, ir.Assign) and holder.target is other and holder.value:
            found.append(holder.value)
        elif isinstance(holder, ir.Loop) and holder.target is other and holder.source:
            found.append(holder.source)
        elif isinstance(holder, ir.Attribute) and holder.name in GROWERS and holder.parent:
            found += _arguments(holder.parent)
        elif isinstance(holder, ir.Parameter) and function and function in ways_to(facts, send.node):
            found += [node for call in facts.ask.callers(function) for node in _passed_on(facts, call, name)]
    return found


def _passed_on(facts: Facts, call: ir.Node, result: ir.Node) -> list[ir.Node]:
    """The arguments of the call that the result may be, or copy."""
    parts = reachable(objects(facts.ask.values(result)), lambda part: objects(part.sources()))
    return [node for node in _arguments(call) if any(value in parts for value in facts.ask.values(node))]
