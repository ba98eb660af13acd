"""The last choice for `outputs`: a helper rebuilds the flat list from the steps."""

import re

from flake8_interactions.fixes.absence import (
    Guard,
    empty_default,
    guard_around,
    is_empty,
    is_redundant,
    neighbour,
    with_negations,
)
from flake8_interactions.fixes.destructuring import rebuild_destructured
from flake8_interactions.fixes.emptiness import asking, needs_rewriting, rewrite_shortcut
from flake8_interactions.fixes.helpers import Items
from flake8_interactions.fixes.patches import Patch, expect, is_tight, present, require
from flake8_interactions.fixes.positions import key_of, last_item
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Read
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Spelling
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.languages import language_of


def items_of(read: Read) -> Items:
    node = read.node
    if read.written is not node:
        return Items.EITHER  # A getter helper exists because the program has both.
    is_attribute = isinstance(node, ir.Attribute) or (isinstance(node, ir.Call) and node.name in ("getattr", "hasattr"))
    return Items.OBJECTS if is_attribute else Items.DICTS


def is_always_there(read: Read) -> bool:
    """A presence test on what the Python SDK made held even when the list was None."""
    return (
        read.spelling is Spelling.PRESENCE
        and language_of(read.node.snippet).has_strict_reads
        and read.receiver.form is not Form.REST
    )


def rebuild(patch: Patch, read: Read, helper: str, needs_cast: bool) -> None:
    node = read.written
    require(node.contains(read.token) and read.spelling is not Spelling.MATCH)
    if read.spelling is Spelling.PRESENCE:
        _rebuild_presence(patch, read, node, helper, needs_cast)
        return
    if isinstance(node, ir.Entry):
        patch.doubt(needs_cast)
        rebuild_destructured(patch, node, helper)
        return
    if _drop_repeated_guard(patch, node):
        return
    patch.rename(read.token, "steps")
    if isinstance(node, ir.Call) and (default := node.arguments[-1]).start > read.token.start and not is_empty(default):
        # body.get("outputs", [{}])[0]
        patch.doubt(not isinstance(default, ir.Items))
        patch.splice(node, read.token.end, default.end, "" if node.name == "get" else ", None")
        patch.wrap(node, f"({helper}(", f") or {default.text})")
        return
    _stand_for_list(patch, node, f"{helper}(", ")")
    if needs_cast and isinstance(node, ir.Attribute | ir.Index):
        patch.wrap(node.receiver, "(", " as any)")


def read_local(patch: Patch, node: ir.Node, name: str) -> None:
    """Replace the read by a variable that holds the rebuilt list."""
    entry = node.parent
    if isinstance(entry, ir.Entry) and entry.key.text == name and not patch.style(node).python:
        patch.replace(entry, name)
    elif not _drop_repeated_guard(patch, node):
        _stand_for_list(patch, node, "", "")
        patch.replace(node, name)


def _drop_repeated_guard(patch: Patch, node: ir.Node) -> bool:
    guard = guard_around(node)
    if guard and is_redundant(guard, node):
        patch.splice(node, guard.node.start, present(neighbour(guard)).start, "")
        return True
    return False


def _stand_for_list(patch: Patch, node: ir.Node, opening: str, closing: str) -> None:
    """The list is always there now, so a test asks for its length, and `or []`, `!` and `?.` after it go."""
    guard = guard_around(node)
    if guard and needs_rewriting(patch, guard, node):
        before, after = asking(patch, guard)
        patch.keep_only(guard.node, node, before + opening, closing + after)
        return
    if rewrite_shortcut(patch, node, opening, f"{closing}.length > 0"):
        return
    outer = node.parent if isinstance(node.parent, ir.Cast) and node.parent.text.endswith("!") else node
    default = empty_default(node)
    if default and default.left is outer:
        outer = default
    code, start, end = node.snippet.code, outer.start, outer.end
    user, item = outer.parent, last_item(node)
    if isinstance(user, ir.Attribute | ir.Index | ir.Spread) and user.children[0] is outer:
        if code[start - 1 : start] == "(" and code[end : end + 1] == ")":
            start, end = start - 1, end + 1
        if question := re.compile(r"\?\.(?=\[)|\?(?=\.)").match(code, end):
            end = question.end()
    patch.splice(node, start, node.start, opening)
    patch.splice(node, node.end, end, closing)
    if opening and item and not isinstance(key := key_of(item), ir.Constant):
        _take_last(patch, item, key, end)
    _keep_chain_optional(patch, node, outer)


def _keep_chain_optional(patch: Patch, node: ir.Node, listed: ir.Node) -> None:
    """`a?.outputs[0].text` and `a.outputs?.[0].text` gave `undefined` without the list. Now the item is absent."""
    match user := listed.parent:
        case ir.Attribute(name="at" | "find" | "findLast", parent=ir.Call() as item) | (ir.Index() as item):
            follower, is_optional = item.parent, user.optional or (isinstance(node, ir.Attribute) and node.optional)
            if is_optional and isinstance(follower, ir.Attribute | ir.Index) and follower.receiver is item:
                gap = re.compile(r"\s*(?=[.[])").match(item.snippet.code, item.end)
                if gap:
                    patch.insert(item, gap.end(), "?" if isinstance(follower, ir.Attribute) else "?.")


def _take_last(patch: Patch, item: ir.Node, key: ir.Node, list_end: int) -> None:
    """`a[a.length - 1]` would build the list twice. TypeScript's `at` may give `undefined`, and needs ES2022."""
    style = patch.style(item)
    if style.python or isinstance(item, ir.Call):
        patch.replace(key, "-1")
    else:
        bracket = item.snippet.code.rindex("[", 0, key.start)
        dot = "" if bracket > list_end and item.snippet.code.endswith("?.", 0, bracket) else "."
        patch.splice(item, bracket, item.end, dot + ("slice(-1)[0]" if style.typed else "at(-1)"))


def _rebuild_presence(patch: Patch, read: Read, node: ir.Node, helper: str, needs_cast: bool) -> None:
    """`"outputs" in body`. After `get`, `steps` is there with only the prompt, so renaming the key would not do."""
    is_negated = isinstance(node, ir.Comparison) and node.operator is ir.Operator.NOT_IN
    if not isinstance(node, ir.Comparison):  # Object.hasOwn(body, "outputs")
        require(node is read.node and isinstance(expect(node, ir.Call).callee, ir.Attribute))
    receiver = receiver_of(node)
    require(is_tight(receiver))
    guard = with_negations(Guard(node, is_negated, False))
    style = patch.style(node)
    before, after = asking(patch, guard)
    # TypeScript has lost the narrowing that `in` gave it.
    patch.doubt(style.typed and needs_cast)
    patch.keep_only(
        guard.node,
        receiver,
        f"{before}{helper}(",
        (f".get({style.string('steps')}))" if style.python else ".steps)") + after,
    )
