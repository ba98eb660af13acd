"""Whether a buffer is parsed while it is still growing."""

import re

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.structure import are_exclusive, ends_with, fork, meet, ways_to
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, is_callback, position_in

JSON_ERRORS = re.compile(r"Exception|ValueError|JSON|Json|Decode|Validation|Syntax")
# A test for these holds at every delta.
DELTA_NAMES = schema.DELTA_EVENTS | schema.FRAGMENT_DELTAS | {"text"}


def follows_each_growth(facts: Facts, growth: ir.Node, parse: ir.Node) -> bool:
    """Whether the parse runs, with no condition of its own, in the same round of the loop as the growth."""
    return any(_follows(facts, growth, parse, *nodes) for nodes in meet(facts, growth, parse))


def _follows(facts: Facts, growth: ir.Node, parse: ir.Node, grown: ir.Node, parsed: ir.Node) -> bool:
    """The last two are the first two, or the calls that lead to them, in one function."""
    split = fork(grown, parsed)
    if are_exclusive(split) or not (split.is_in_order or parsed.contains(grown)):
        return False
    if any(map(_repeats, _between(facts, growth, grown, split.common))):
        return False  # The parse comes after the loop.
    if isinstance(split.common, ir.Block) and split.first is not split.second:
        first, second = (position_in(split.common, child) for child in (split.first, split.second))
        between = split.common.items[first + 1 : second]
        if any(isinstance(item, ir.If) and _selects(facts, item.test) and _has(item, ir.Exit) for item in between):
            return False
        if any(isinstance(parent, ir.Block) and ends_with(parent, ir.Exit) for parent, _ in climb(grown, split.common)):
            return False
    return not any(
        _is_conditional(facts, outer, parse, parsed) for outer in _between(facts, parse, parsed, split.common)
    )


def _between(facts: Facts, node: ir.Node, lifted: ir.Node, common: ir.Node) -> list[ir.Node]:
    """The nodes around a node, through its callers, up to the one that it shares with another."""
    found = [parent for parent, _ in climb(lifted, common)]
    for function, calls in ways_to(facts, node).items():
        if lifted in calls:
            break
        found += [parent for parent, _ in climb(calls[0], function)]
    return found


def _repeats(node: ir.Node) -> bool:
    return isinstance(node, ir.Loop) or (isinstance(node, ir.Function) and is_callback(node))


def _is_conditional(facts: Facts, node: ir.Node, *parses: ir.Node) -> bool:
    if isinstance(node, ir.If):
        return not any(map(node.test.contains, parses)) and _selects(facts, node.test)
    return isinstance(node, (ir.Case, ir.Loop)) or (
        isinstance(node, ir.Logical) and any(map(node.right.contains, parses))
    )


def _selects(facts: Facts, test: ir.Node) -> bool:
    """Whether the condition says when to parse. One that only asks whether there is something yet does not."""
    test = bare(test)
    if isinstance(test, ir.Not):
        return _selects(facts, test.value)
    if isinstance(test, ir.Logical):
        return _selects(facts, test.left) or _selects(facts, test.right)
    if tests := facts.tests_in[test]:
        return not all(found.names and found.names <= DELTA_NAMES for found in tests)
    values = [value for value in facts.ask.values(test) if isinstance(value, Api)]
    return not any(value.role in (Role.BUFFER, Role.FRAGMENT, Role.DELTA) for value in values)


def _has(node: ir.Node, kind: type[ir.Node]) -> bool:
    return any(isinstance(inner, kind) for inner in node.walk(lambda _: False))


def carries_on_after_error(facts: Facts, parse: ir.Node) -> bool:
    """Whether a `try` inside the loop catches the parser's error, and does not raise."""
    for calls in ways_to(facts, parse).values():
        for parent, child in climb(calls[0], calls[0].enclosing(ir.Function)):
            if isinstance(parent, ir.Loop):
                return False
            handlers = parent.handlers if isinstance(parent, ir.Try) and child is parent.body else ()
            for handler in handlers:
                if handler.caught is None or handler.names(JSON_ERRORS):
                    body = handler.body.items if isinstance(handler.body, ir.Block) else ()
                    return not any(isinstance(statement, ir.Raise) for statement in body)
    return False
