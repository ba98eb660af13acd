"""Whether a program can tell the rebuilt list from the legacy one.

The new list is fresh, is never absent, lacks some fields, and is no list of `Content`.
"""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default, guard_around, is_empty, is_redundant, is_tested, shortcut
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.fixes.text_uses import caught_around
from flake8_interactions.flow.facts import Read
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare, dressed, references

MUTATORS = frozenset("append clear extend insert pop push remove reverse shift sort splice unshift".split())  # noqa: SIM905
DERIVERS = frozenset({"filter", "map", "flatMap", "join", "slice", "reduce", "some", "every", "concat", "includes"})
CONTENT_TYPE = re.compile(r"\bContent(?:Param)?\b")


def tells_lists_apart(holders: list[ir.Node], item_reads: list[Read]) -> bool:
    """`holders` are the expressions that evaluate to the list."""
    items = [bare(read.node.receiver) for read in item_reads if isinstance(read.node, ir.Attribute)]
    annotations = (
        annotation for node in (*holders, *map(_derived, holders), *items) for annotation in annotations_of(node)
    )
    return (
        any(_is_mutated(node) or _shows_absence(node) for node in holders)
        or any(_is_lost(read) or is_assigned(read.node) for read in item_reads)
        or any(CONTENT_TYPE.search(annotation.text) for annotation in annotations)
    )


def is_assigned(read: ir.Node) -> bool:
    """`a.f += b` and `a.f ??= b` read the field too."""
    return isinstance(read.parent, ir.Assign) and read.parent.target is read


def _derived(listed: ir.Node) -> ir.Node:
    """The whole of `[...(a ?? []).slice(1)]`, which holds the same items."""
    node = dressed(empty_default(listed) or listed)
    match node.parent:
        case ir.Attribute(name="filter" | "slice" | "concat" | "find" | "at", parent=ir.Call() as whole):
            return _derived(whole)
        case ir.Spread(parent=ir.Items() as whole):
            return _derived(whole)
    return node


def _is_mutated(listed: ir.Node) -> bool:
    user = dressed(empty_default(listed) or listed).parent
    if isinstance(user, ir.Index):
        return isinstance(user.parent, ir.Assign | ir.Delete) and user.parent.children[0] is user
    return isinstance(user, ir.Attribute) and user.name in MUTATORS


def _is_lost(read: Read) -> bool:
    lost_by = schema.LOST_STEP_FIELDS.get(read.name, frozenset())
    return bool(lost_by & read.receiver.types) and (read.receiver.is_narrowed or read.name == "signature")


def _shows_absence(listed: ir.Node) -> bool:
    """Whether an absent list and an empty one lead to different results, other than through a guard that we rewrite."""
    node = dressed(listed)
    parent = node.parent
    if isinstance(parent, ir.Assign) and parent.value is node and (guard := guard_around(parent)):
        return not (is_python(node) and is_tested(parent)) and not guard.counts  # (a := reply.outputs) is None
    if is_python(node):
        return isinstance(parent, ir.Switch) or _waits_for_absence(node)
    if isinstance(parent, ir.Logical) and parent.left is node:
        return not (is_tested(node) or empty_default(node) or shortcut(node))
    is_optional = isinstance(node, ir.Attribute) and node.optional
    if not (isinstance(parent, ir.Attribute) and (parent.optional or is_optional)):
        return False
    if parent.name == "length":
        return _tells_undefined_from_zero(parent)
    last = parent.name
    while isinstance(node.parent, ir.Attribute | ir.Call | ir.Index) and node.parent.children[0] is node:
        node = node.parent  # outputs?.filter(...).join("")
        last = node.name if isinstance(node, ir.Attribute) else "" if isinstance(node, ir.Index) else last
    return {parent.name, last} <= DERIVERS and _tells_undefined(node, last not in ("join", "some", "includes"))


def _waits_for_absence(listed: ir.Node) -> bool:
    """Whether a handler takes the error that an absent list gave, and not the one that an empty list gives."""
    error = "KeyError" if isinstance(listed, ir.Index) else "TypeError"
    is_picked = isinstance(listed.parent, ir.Index)
    is_used = error == "KeyError" or isinstance(listed.parent, ir.Index | ir.Loop | ir.Call)
    return is_used and any(
        error in names and not (is_picked and "IndexError" in names) for names in caught_around(listed)
    )


def _tells_undefined_from_zero(length: ir.Node) -> bool:
    match length.parent:
        case ir.Logical(operator=ir.Operator.NULLISH, right=default):
            return not (isinstance(default, ir.Constant) and default.value == 0)
        case ir.Comparison(operator=ir.Operator.EQUAL | ir.Operator.UNEQUAL, right=ir.Constant(value=0 | None)):
            return True
    return False


def _tells_undefined(node: ir.Node, is_list: bool) -> bool:
    node = dressed(node)
    parent = node.parent
    if isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Name) and parent.value is node:
        return any(_tells_undefined(name, is_list) for name in references(parent.target) if name is not parent.target)
    if isinstance(parent, ir.Logical) and parent.left is node and parent.operator is not ir.Operator.AND:
        return not is_empty(parent.right) and (is_list or parent.operator is ir.Operator.NULLISH)
    guard = guard_around(node)
    return guard is not None and not guard.counts and (is_list or not is_tested(node)) and not is_redundant(guard, node)
