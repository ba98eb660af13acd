"""The exact form for `outputs`: a helper rebuilds the flat list, and gives none where the reply had none."""

import re

from flake8_interactions.fixes.absence import Guard, empty_default, guard_around, is_empty, neighbour
from flake8_interactions.fixes.destructuring import rebuild_destructured
from flake8_interactions.fixes.helpers import Items
from flake8_interactions.fixes.patches import Patch, expect, is_tight, require
from flake8_interactions.fixes.positions import key_of, last_item
from flake8_interactions.fixes.uses import catcher_of, destinations, handlers_around
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.receivers import other_receivers
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Plain, Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import measured

DUMP_HAD_NONE = "a dump may or may not have had `outputs` as None"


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
        and read.receiver.form is Form.SDK
    )


def rebuild(patch: Patch, facts: Facts, read: Read, helper: str, *, needs_cast: bool, is_narrowed: bool) -> None:
    """`is_narrowed` says that TypeScript may have known the list to be there, as it never does of a call's result."""
    node, style = read.written, patch.style(read.written)
    require(
        node.contains(read.token) and read.spelling is not Spelling.MATCH, "the name is not written in a read", node
    )
    if read.spelling is Spelling.PRESENCE or isinstance(node, ir.Entry):
        patch.doubt(needs_cast, "the project's own type for the reply has no `steps`", node)
    if read.spelling is Spelling.PRESENCE:
        _rebuild_presence(patch, read, helper)
    elif isinstance(node, ir.Entry):
        rebuild_destructured(patch, node, helper, "!" * (style.typed and is_narrowed))
    elif (default := _default_of(read)) and not _is_only_for_other_values(facts, read):
        for use in destinations(facts, node) if _is_dumped(read) else ():
            is_gone_through = isinstance(use.parent, ir.Loop) or guard_around(use) or measured(use.parent or use)
            is_alike = is_empty(default) and is_gone_through and not isinstance(use.parent, ir.Comparison)
            patch.doubt(not is_alike, DUMP_HAD_NONE, use)
        patch.rename(read.token, "steps")
        patch.splice(node, read.token.end, default.end, "" if expect(node, ir.Call).name == "get" else _no_value(node))
        is_bare = isinstance(node.parent, ir.Assign | ir.Loop | ir.Return)
        fallback = default.text if is_tight(default) else f"({default.text})"
        patch.wrap(node, "(" * (not is_bare) + f"{helper}(", f") {style.or_else} {fallback}" + ")" * (not is_bare))
    else:
        _read_steps(patch, facts, read)
        patch.wrap(node, f"{helper}(", ")" + "!" * (style.typed and is_narrowed and not _allows_absence(node)))
        keep_chain_optional(patch, facts, node)
        if (item := last_item(node)) and not isinstance(key := key_of(item), ir.Constant):
            _take_last(patch, item, key)
        if needs_cast and isinstance(node, ir.Attribute | ir.Index):
            patch.wrap(node.receiver, "(", " as any)")


def _no_value(node: ir.Node) -> str:
    return ", None" if language_of(node.snippet).has_strict_reads else ", undefined"


def _default_of(read: Read) -> ir.Node | None:
    """The last argument of `body.get("outputs", [])`, unless it is None."""
    node = read.written
    last = node.arguments[-1] if isinstance(node, ir.Call) and node.arguments else None
    is_none = isinstance(last, ir.Constant) and last.value is None
    return last if last and last.start > read.token.start and not is_none else None


def _is_only_for_other_values(facts: Facts, read: Read) -> bool:
    """The Python SDK's reply always had the field, so the default of `getattr` never stood in for its None."""
    is_looked_up = isinstance(read.node, ir.Call) and read.node.name == "getattr" and read.written is read.node
    is_always_reply = Plain.NONE not in facts.ask.receivers(read) and not other_receivers(facts, read.token)
    return is_looked_up and is_always_reply and read.receiver.form is Form.SDK


def _is_dumped(read: Read) -> bool:
    return read.receiver.form is Form.DUMP and language_of(read.node.snippet).has_dicts


def _read_steps(patch: Patch, facts: Facts, read: Read) -> None:
    node = read.written
    is_strict_key = isinstance(node, ir.Index) and language_of(node.snippet).has_dicts
    if isinstance(node, ir.Index) and is_strict_key and read.receiver.form is not Form.REST:
        # A dump had `outputs` even when it was None. It leaves `steps` out.
        patch.splice(node, node.snippet.code.rindex("[", 0, node.key.start), node.key.start, ".get(")
        patch.splice(node, node.key.end, node.end, ")")
    elif is_strict_key and read.receiver.origin.is_fetched:
        places = (place for calls in ways_to(facts, node).values() for place in calls)
        for handler in (handler for place in places for handler in handlers_around(place)):
            is_for_key = handler.caught and re.search("(?:Key|Lookup)Error", handler.caught.text)
            patch.doubt(is_for_key, "a fetched reply has `steps` before it has output, so no KeyError comes", handler)
    patch.rename(read.token, "steps")


def _allows_absence(node: ir.Node) -> bool:
    user = node.parent
    if isinstance(user, ir.Attribute | ir.Index) and user.receiver is node:
        return user.optional or _is_in_optional_chain(node)
    if isinstance(user, ir.Cast):
        return user.annotation is None
    guard = guard_around(node)
    return bool(guard or empty_default(node)) or (isinstance(user, ir.Logical) and user.left is node)


def _is_in_optional_chain(node: ir.Node) -> bool:
    while isinstance(node, ir.Attribute | ir.Index | ir.Call | ir.Cast):
        if isinstance(node, ir.Attribute | ir.Index) and node.optional:
            return True
        node = expect(node.children[0], ir.Node)
    return False


def keep_chain_optional(patch: Patch, facts: Facts, node: ir.Node) -> None:
    """`a?.outputs[0].text` gave `undefined` without `a`. A call or a variable in its place starts a new chain."""
    link = re.compile(r"(!?)\s*(?=[.[])").match(node.snippet.code, node.end)
    if link and _is_in_optional_chain(node):
        catcher = catcher_of(facts, node)
        patch.doubt(isinstance(catcher, ir.Handler), "a handler may wait for the error of an empty reply", catcher)
        patch.splice(node, *link.span(1), "")
        patch.insert(node, link.end(), "?" if node.snippet.code[link.end()] == "." else "?.")


def _take_last(patch: Patch, item: ir.Node, key: ir.Node) -> None:
    """`a[a.length - 1]` would build the list twice. TypeScript's `at` may give `undefined`, and needs ES2022."""
    style = patch.style(item)
    if style.language.has_dicts or isinstance(item, ir.Call):
        patch.replace(key, "-1")
    else:
        bracket = item.snippet.code.rindex("[", 0, key.start)
        dot = "" if _is_in_optional_chain(item) else "."
        patch.splice(item, bracket, item.end, dot + ("slice(-1)[0]" if style.typed else "at(-1)"))


def _rebuild_presence(patch: Patch, read: Read, helper: str) -> None:
    """`"outputs" in body`. After `get`, `steps` is there with only the prompt, so renaming the key would not do."""
    node, style = read.written, patch.style(read.written)
    if not isinstance(node, ir.Comparison):  # Object.hasOwn(body, "outputs")
        require(node is read.node and isinstance(expect(node, ir.Call).callee, ir.Attribute))
    receiver = receiver_of(node)
    require(is_tight(receiver))
    is_negated = isinstance(node, ir.Comparison) and node.operator is ir.Operator.NOT_IN
    patch.doubt(_is_dumped(read) and not neighbour(Guard(node, is_negated)), DUMP_HAD_NONE, node)
    if style.language.has_dicts:
        after = f".get({style.string('steps')})) is {'' if is_negated else 'not '}None"
    else:
        after = ".steps) !== undefined"
    is_operand = not isinstance(node, ir.Comparison) and not isinstance(node.parent, ir.If | ir.Logical | ir.Assign)
    patch.keep_only(node, receiver, "(" * is_operand + f"{helper}(", after + ")" * is_operand)
