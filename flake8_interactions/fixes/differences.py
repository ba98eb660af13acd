"""What the rebuilt list cannot give: it is fresh at each read, lacks some fields, and is no list of `Content`."""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.flow.facts import Read
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare, dressed

MUTATORS = frozenset("append clear extend insert pop push remove reverse shift sort splice unshift".split())  # noqa: SIM905
CONTENT_TYPE = re.compile(r"\bContent(?:Param)?\b")


def weigh_list(patch: Patch, holders: list[ir.Node], item_reads: list[Read], *, is_read_once: bool) -> None:
    """`holders` are the expressions that evaluate to the list. Nothing misses an item of one that is read once."""
    for node in filter(_is_mutated, holders):
        is_harmless = is_read_once and _is_taken_from(node)
        patch.doubt(not is_harmless, "the list is changed in place, and each read makes a new one", node)
    for read in item_reads:
        patch.doubt(_is_lost(read), f"the step no longer has `{read.name}`", read.token)
        patch.doubt(is_assigned(read.node), "an item is changed in place", read.token)
        is_code_result = read.name == "result" and "code_execution_result" in read.receiver.types
        patch.doubt(is_code_result and patch.style(read.token).typed, "a code result may now be a list", read.token)
    items = [bare(read.node.receiver) for read in item_reads if isinstance(read.node, ir.Attribute)]
    for node in *holders, *map(_derived, holders), *items:
        for annotation in annotations_of(node):
            patch.doubt(
                CONTENT_TYPE.search(annotation.text), "tool calls and thoughts are no longer `Content`", annotation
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


def _is_taken_from(listed: ir.Node) -> bool:
    """`a.pop()` or `a.reverse()`, for the sake of its result."""
    match dressed(empty_default(listed) or listed).parent:
        case ir.Attribute(name="pop" | "shift" | "reverse" | "sort", parent=ir.Call() as call):
            return not isinstance(call.parent, ir.Block)
    return False


def _is_mutated(listed: ir.Node) -> bool:
    user = dressed(empty_default(listed) or listed).parent
    if isinstance(user, ir.Index):
        return isinstance(user.parent, ir.Assign | ir.Delete) and user.parent.children[0] is user
    return isinstance(user, ir.Attribute) and user.name in MUTATORS


def _is_lost(read: Read) -> bool:
    lost_by = schema.LOST_STEP_FIELDS.get(read.name, frozenset())
    return bool(lost_by & read.receiver.types) and (read.receiver.is_narrowed or read.name == "signature")
