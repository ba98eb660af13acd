"""How two places of a program stand to each other in its control flow."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from flake8_interactions.flow.facts import Facts, grouped, reachable
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of, position_in

Ways = dict[ir.Node, list[ir.Node]]


class Fork(NamedTuple):
    """The smallest node that holds two others, and its child on the way to each. A node may hold itself."""

    common: ir.Node
    first: ir.Node
    second: ir.Node

    @property
    def is_in_order(self) -> bool:
        if self.common in (self.first, self.second):
            return self.second is self.common
        return position_in(self.common, self.first) <= position_in(self.common, self.second)


def _calls_above(facts: Facts) -> Callable[[ir.Node], Ways]:
    @cache
    def above(function: ir.Node) -> Ways:
        calls = reachable(facts.ask.callers(function), lambda call: facts.ask.callers(function_of(call)))
        facts.ask.count(len(calls))
        return grouped(calls, function_of)

    return above


def ways_to(facts: Facts, node: ir.Node) -> Ways:
    """By function, nearest first, the calls that lead to the node. In its own function, that is the node itself."""
    function = function_of(node)
    return {function: [node]} | {
        key: calls for key, calls in facts.once(_calls_above)(function).items() if key is not function
    }


def meet(facts: Facts, first: ir.Node, second: ir.Node) -> list[tuple[ir.Node, ir.Node]]:
    """The two as seen from the innermost function that both run under: there, one may be just a call."""
    if function_of(first) is function_of(second):
        return [(first, second)]
    others = ways_to(facts, second)
    for function, calls in ways_to(facts, first).items():
        if function in others:
            facts.ask.count(len(calls) * len(others[function]))
            return [(one, other) for one in calls for other in others[function]]
    return []


def in_one_handler(facts: Facts, first: ir.Node, second: ir.Node) -> bool:
    """In one function, in that and its helper, or in two of which the caller takes one or the other."""
    for one, other in meet(facts, first, second):
        if one is first or other is second:
            return True
        split = fork(one, other)
        earlier = one if split.is_in_order else other
        is_choice = isinstance(split.common, ir.Logical) or isinstance(earlier.parent, (ir.If, ir.Return))
        if one is not other and (are_exclusive(split) or is_choice or _leaves(earlier, split.common, ir.Exit)):
            return True
    return False


def are_either_or(facts: Facts, first: ir.Node, second: ir.Node) -> bool:
    """Whether a run goes through one or the other: by the arms of a branch, or by an early exit."""
    for one, other in meet(facts, first, second):
        split = fork(one, other)
        earlier, statement = (one, split.first) if split.is_in_order else (other, split.second)
        arm = statement.then if isinstance(statement, ir.If) else None
        if are_exclusive(split) or (arm and arm.contains(earlier) and ends_with(arm, ir.Exit)):
            return True
    return False


def fork(first: ir.Node, second: ir.Node) -> Fork:
    """Both must be in one snippet."""
    ways = {first: first} | dict(climb(first))
    for common, child in (second, second), *climb(second):
        if common in ways:
            return Fork(common, ways[common], child)
    raise ValueError("the nodes are in different snippets")


def are_exclusive(split: Fork) -> bool:
    """Whether they are in different arms of one `if` or `switch`."""
    common = split.common
    if isinstance(common, ir.If):
        return {split.first, split.second} == {common.then, common.otherwise}
    if not (isinstance(common, ir.Switch) and isinstance(split.first, ir.Case) and isinstance(split.second, ir.Case)):
        return False
    return not common.falls_through or ends_with(split.first.body, ir.Exit)


def ends_with(body: ir.Node, kind: type[ir.Exit] | tuple[type[ir.Exit], ...]) -> bool:
    while isinstance(body, ir.Block) and body.items:
        body = body.items[-1]
    return isinstance(body, kind)


def may_precede(facts: Facts, change: ir.Node, use: ir.Node, made: ir.Node, *, in_any_order: bool = False) -> bool:
    """Whether a change to an object, which `made` makes, can have happened when the use runs."""
    pairs = meet(facts, change, use)
    return not pairs or any(_may_precede(one, other, made, in_any_order) for one, other in pairs)


def _may_precede(change: ir.Node, use: ir.Node, made: ir.Node, in_any_order: bool) -> bool:
    if change is use or function_of(made) is not function_of(change):
        return True  # An object that outlives one run of a function may have been changed by an earlier one.
    split = fork(change, use)
    loop = split.common if isinstance(split.common, ir.Loop) else split.common.enclosing(ir.Loop)
    if loop and function_of(loop) is function_of(split.common) and not loop.contains(made):
        return True
    if are_exclusive(split) or (isinstance(split.first, ir.Handler) and split.second is split.common.children[0]):
        return False
    if not isinstance(split.common, ir.Block):
        return True
    if not split.is_in_order:
        return in_any_order and not _leaves(use, split.common, (ir.Return, ir.Raise))
    is_in_callback = any(isinstance(parent, ir.Function) for parent, _ in climb(change, split.common))
    return not _leaves(change, split.common, ir.Raise if is_in_callback else (ir.Return, ir.Raise))


def _leaves(node: ir.Node, top: ir.Node, kind: type[ir.Exit] | tuple[type[ir.Exit], ...]) -> bool:
    """Whether the code goes elsewhere, below `top`, once the node has run."""
    for parent, _ in climb(node, top):
        if isinstance(parent, ir.Function):
            return False
        if ends_with(parent, kind):
            return True
    return False
