"""Tests of whether the legacy list is there, and its defaults."""

from collections.abc import Callable
from typing import NamedTuple

from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dressed, measured


class Guard(NamedTuple):
    node: ir.Node  # The whole test.
    is_negated: bool  # It holds when the list is absent or empty.


def guard_around(listed: ir.Node, is_condition: Callable[[ir.Node], bool] | None = None) -> Guard | None:
    """The test that the expression is the subject of, if it asks only whether there is anything."""
    node = dressed(listed)
    parent = node.parent
    counts = parent is not None and measured(parent) is node
    if counts and parent:
        node, parent = parent, parent.parent
    guard = None
    if isinstance(parent, ir.TypeOf) and isinstance(parent.parent, ir.Comparison) and "undefined" in parent.parent.text:
        guard = Guard(parent.parent, parent.parent.operator is ir.Operator.EQUAL)
    elif isinstance(parent, ir.Comparison):
        guard = _comparison(parent, node, counts)
    elif isinstance(parent, ir.Call) and not counts and _is_list_test(parent):
        guard = Guard(parent, False)
    elif (is_condition or is_tested)(node):
        guard = Guard(node, False)
    return guard and with_negations(guard)


def with_negations(guard: Guard) -> Guard:
    while isinstance(guard.node.parent, ir.Not):
        guard = Guard(guard.node.parent, not guard.is_negated)
    return guard


def _is_list_test(call: ir.Call) -> bool:
    return call.name in ("isArray", "Boolean", "bool") or (
        call.name == "isinstance" and "list" in call.arguments[-1].text
    )


def _comparison(test: ir.Comparison, operand: ir.Node, counts: bool) -> Guard | None:
    other = test.right if operand is test.left else test.left
    if not isinstance(other, ir.Constant):
        return None
    if test.operator in (ir.Operator.EQUAL, ir.Operator.UNEQUAL) and other.value == (0 if counts else None):
        return Guard(test, test.operator is ir.Operator.EQUAL)
    asked = "".join(test.snippet.code[operand.end : test.end].replace(")", "").split()) if counts else ""
    return Guard(test, asked == "<1") if asked in (">0", ">=1", "<1") else None


def is_tested(node: ir.Node) -> bool:
    """Whether only the node's truth matters."""
    parent = node.parent
    if isinstance(parent, ir.Logical) and parent.operator is not ir.Operator.NULLISH:
        is_replaced = parent.operator is ir.Operator.AND and node is parent.left and _falls_to_default(parent)
        return is_replaced or is_tested(parent)
    if isinstance(parent, ir.Loop):
        return parent.target is None and parent.source is node
    return isinstance(parent, ir.Not) or (isinstance(parent, ir.If) and parent.test is node)


def is_operand_or_test(node: ir.Node) -> bool:
    return is_tested(node) or isinstance(node.parent, ir.Logical)


def _falls_to_default(node: ir.Node) -> bool:
    """`(a && b) || c`"""
    parent = node.parent
    return isinstance(parent, ir.Logical) and parent.operator is ir.Operator.OR and parent.left is node


def empty_default(listed: ir.Node) -> ir.Logical | None:
    """The `a or []` around the expression."""
    parent = dressed(listed).parent
    if not isinstance(parent, ir.Logical) or parent.operator is ir.Operator.AND:
        return None
    return parent if bare(parent.left) is bare(listed) and is_empty(parent.right) else None


def is_empty(node: ir.Node) -> bool:
    node = bare(node)
    return (isinstance(node, ir.Items) and not node.items) or (isinstance(node, ir.Constant) and not node.value)


def neighbour(guard: Guard) -> ir.Node | None:
    """The operand after it in `a && b`, or for a negated guard in `a || b`."""
    node, parent = guard.node, guard.node.parent
    operator = ir.Operator.OR if guard.is_negated else ir.Operator.AND
    if isinstance(parent, ir.Logical) and parent.operator is operator and parent.right is node:
        node, parent = parent, parent.parent
    if not (isinstance(parent, ir.Logical) and parent.operator is operator and parent.left is node):
        return None
    between = node.snippet.code[guard.node.end : parent.right.start]
    return None if "(" in between or ")" in between else parent.right
