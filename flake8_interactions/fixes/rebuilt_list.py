"""The last rung for `outputs`: a helper rebuilds the flat list from the steps."""

import re

from flake8_interactions.fixes.absence import (
    Guard,
    empty_default,
    guard_around,
    is_empty,
    is_redundant,
    is_tested,
    neighbour,
    shortcut,
)
from flake8_interactions.fixes.helpers import Items
from flake8_interactions.fixes.patches import (
    Patch,
    expect,
    indentation,
    is_tight,
    line_end,
    present,
    require,
    starts_line,
)
from flake8_interactions.fixes.positions import key_of, last_item
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Read, Spelling
from flake8_interactions.flow.guards import written_at
from flake8_interactions.flow.roles import Form
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed, is_written, only_value, references


def items_of(read: Read) -> Items:
    node = read.place.node
    if written_at(read).node is not node:
        return Items.EITHER  # A getter helper exists because the program has both.
    is_attribute = isinstance(node, ir.Attribute) or (isinstance(node, ir.Call) and node.name in ("getattr", "hasattr"))
    return Items.OBJECTS if is_attribute else Items.DICTS


def is_always_there(read: Read) -> bool:
    """A presence test on what the Python SDK made held even when the list was None."""
    is_python = read.place.activation.context.module.python
    return read.spelling is Spelling.PRESENCE and is_python and read.receiver.form is not Form.REST


def rebuild(patch: Patch, read: Read, helper: str, needs_cast: bool) -> None:
    node = written_at(read).node
    require(node.contains(read.token) and read.spelling is not Spelling.MATCH)
    if read.spelling is Spelling.PRESENCE:
        _rebuild_presence(patch, read, node, helper, needs_cast)
        return
    if isinstance(node, ir.Entry):
        patch.doubt(needs_cast)
        _rebuild_destructured(patch, node, helper)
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
    if guard and _needs_rewriting(patch, guard, node):
        before, after = _asking(patch, guard, "")
        patch.keep_only(guard.node, node, before + opening, closing + after)
        return
    if _rewrite_shortcut(patch, node, opening, f"{closing}.length > 0"):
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


def _take_last(patch: Patch, item: ir.Node, key: ir.Node, list_end: int) -> None:
    """`a[a.length - 1]` would build the list twice. TypeScript's `at` may give `undefined`, and needs ES2022."""
    style = patch.style(item)
    if style.python or isinstance(item, ir.Call):
        patch.replace(key, "-1")
    else:
        bracket = item.snippet.code.rindex("[", 0, key.start)
        dot = "" if bracket > list_end and item.snippet.code.endswith("?.", 0, bracket) else "."
        patch.splice(item, bracket, item.end, dot + ("slice(-1)[0]" if style.typed else "at(-1)"))


def _rewrite_shortcut(patch: Patch, listed: ir.Node, before: str, after: str) -> bool:
    """In JavaScript the value `a && b` was `undefined` without the list."""
    both = None if patch.style(listed).python else shortcut(listed)
    if both:
        patch.splice(both, both.start, listed.start, before)
        patch.splice(both, listed.end, both.right.start, f"{after} ? ")
        patch.insert(both, both.end, " : undefined")
    return both is not None


def _needs_rewriting(patch: Patch, guard: Guard, listed: ir.Node) -> bool:
    if guard.counts:
        return False
    is_truth_test = is_tested(dressed(listed)) or (isinstance(listed.parent, ir.Call) and listed.parent.name == "bool")
    return not (patch.style(listed).python and is_truth_test)


def _asking(patch: Patch, guard: Guard, optional: str) -> tuple[str, str]:
    """The text around a list that asks whether it is empty, or whether it is not."""
    is_operand = isinstance(guard.node.parent, ir.Binary | ir.Attribute) and not isinstance(
        guard.node.parent, ir.Logical
    )
    require(not is_operand)
    if patch.style(guard.node).python:
        return ("not ", "") if guard.is_negated else ("", "") if is_tested(guard.node) else ("bool(", ")")
    if optional:
        return "!" if guard.is_negated else "" if is_tested(guard.node) else "!!", "?.length"
    return "", ".length === 0" if guard.is_negated else ".length > 0"


def rewrite_alias_guard(patch: Patch, alias: ir.Node) -> None:
    """A test of a variable, a field or a call that holds the list."""
    guard = guard_around(alias)
    if guard and _needs_rewriting(patch, guard, alias) and not is_redundant(guard, alias):
        binding = alias.variable.bindings[0] if isinstance(alias, ir.Name) and alias.variable.bindings else None
        is_certain = only_value(alias) is not None or (binding is not None and isinstance(binding.parent, ir.Entry))
        patch.keep_only(guard.node, alias, *_asking(patch, guard, "" if is_certain else "?"))
    elif guard is None:
        _rewrite_shortcut(patch, alias, "", "?.length")


def _rebuild_presence(patch: Patch, read: Read, node: ir.Node, helper: str, needs_cast: bool) -> None:
    """`"outputs" in body`. After `get`, `steps` is there with only the prompt, so renaming the key would not do."""
    is_negated = isinstance(node, ir.Comparison) and node.operator is ir.Operator.NOT_IN
    if not isinstance(node, ir.Comparison):  # Object.hasOwn(body, "outputs")
        require(node is read.place.node and isinstance(expect(node, ir.Call).callee, ir.Attribute))
    receiver = receiver_of(node)
    require(is_tight(receiver))
    guard = Guard(node, is_negated, False)
    while isinstance(guard.node.parent, ir.Not):
        guard = Guard(guard.node.parent, not guard.is_negated, False)
    style = patch.style(node)
    before, after = _asking(patch, guard, "")
    quote = style.quote_near(node)
    # TypeScript has lost the narrowing that `in` gave it.
    patch.doubt(style.typed and needs_cast)
    patch.keep_only(
        guard.node,
        receiver,
        f"{before}{helper}(",
        (f".get({quote}steps{quote}))" if style.python else ".steps)") + after,
    )


def _rebuild_destructured(patch: Patch, entry: ir.Entry, helper: str) -> None:
    """`const {id, outputs} = reply`, or the same as a parameter."""
    target, pattern = present(entry.value), expect(entry.parent, ir.Record)
    if isinstance(target, ir.Default):
        patch.doubt(not is_empty(target.value))
        target = target.target
    require(not any(isinstance(other, ir.Spread) for other in pattern.entries))
    holder, style = pattern.parent, patch.style(entry)
    if isinstance(holder, ir.Assign) and holder.value and len(pattern.entries) == 1 and not holder.annotation:
        patch.replace(pattern, target.text)
        patch.splice(holder, pattern.end, holder.value.start, f" = {helper}({'' if is_tight(holder.value) else '('}")
        patch.splice(holder, holder.value.end, holder.end, ".steps)" if is_tight(holder.value) else ").steps)")
        return
    name = "steps" if target.text == "outputs" else re.sub(r"\W", "", target.text) + "Steps"
    function = entry.enclosing(ir.Function)
    if any(isinstance(node, ir.Name) and node.name == name for node in (function or entry.program).walk()):
        name = "interactionSteps"
    patch.replace(entry, "steps" if name == "steps" else f"steps: {name}")
    if isinstance(holder, ir.Parameter) and function:
        first = present(next(iter(expect(function.lowered().body, ir.Block).items), None)).statement
        require(starts_line(first))
        patch.insert(
            first,
            first.start,
            f"{_keyword(target)} {target.text} = {helper}({name}){style.semicolon}\n{indentation(first)}",
        )
        return
    statement = expect(holder, ir.Assign).statement
    require(isinstance(statement.parent, ir.Block))
    keyword = statement.text.split()[0]
    require(
        keyword in ("const", "let", "var")
        and re.fullmatch(r"\s*(?://.*)?", statement.snippet.code[statement.end : line_end(statement)])
    )
    patch.insert(
        statement,
        line_end(statement),
        f"\n{indentation(statement)}{keyword} {target.text} = {helper}({name}){style.semicolon}",
    )


def _keyword(target: ir.Node) -> str:
    return "let" if isinstance(target, ir.Name) and sum(map(is_written, references(target))) > 1 else "const"
