"""Rewrites a test of whether the legacy list is there into one of whether the rebuilt list is empty."""

from flake8_interactions.fixes.absence import (
    Guard,
    guard_around,
    is_redundant,
    is_tested,
    shortcut,
)
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed, only_value


def rewrite_shortcut(patch: Patch, listed: ir.Node, before: str, after: str) -> bool:
    """In JavaScript the value `a && b` was `undefined` without the list."""
    both = None if patch.style(listed).python else shortcut(listed)
    if both:
        patch.splice(both, both.start, listed.start, before)
        patch.splice(both, listed.end, both.right.start, f"{after} ? ")
        patch.insert(both, both.end, " : undefined")
    return both is not None


def needs_rewriting(patch: Patch, guard: Guard, listed: ir.Node) -> bool:
    if guard.counts:
        return False
    is_truth_test = is_tested(dressed(listed)) or (isinstance(listed.parent, ir.Call) and listed.parent.name == "bool")
    return not (patch.style(listed).python and is_truth_test)


def asking(patch: Patch, guard: Guard, is_optional: bool = False) -> tuple[str, str]:
    """The text around a list that asks whether it is empty, or whether it is not."""
    is_operand = isinstance(guard.node.parent, ir.Binary | ir.Attribute) and not isinstance(
        guard.node.parent, ir.Logical
    )
    require(not is_operand)
    if patch.style(guard.node).python:
        return ("not ", "") if guard.is_negated else ("", "") if is_tested(guard.node) else ("bool(", ")")
    if is_optional:
        return "!" if guard.is_negated else "" if is_tested(guard.node) else "!!", "?.length"
    return "", ".length === 0" if guard.is_negated else ".length > 0"


def rewrite_alias_guard(patch: Patch, alias: ir.Node) -> bool:
    """A test of a variable, a field or a call that holds the list. It returns whether there was one to rewrite."""
    guard = guard_around(alias)
    if guard and needs_rewriting(patch, guard, alias) and not is_redundant(guard, alias):
        binding = alias.variable.bindings[0] if isinstance(alias, ir.Name) and alias.variable.bindings else None
        is_certain = only_value(alias) is not None or (binding is not None and isinstance(binding.parent, ir.Entry))
        patch.keep_only(guard.node, alias, *asking(patch, guard, not is_certain))
        return True
    return guard is None and rewrite_shortcut(patch, alias, "", "?.length")
