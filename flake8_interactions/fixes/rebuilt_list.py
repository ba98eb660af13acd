"""The exact form for `outputs`: a helper rebuilds the flat list, and gives none where the reply had none."""

import re

from flake8_interactions.fixes.absence import Guard, empty_default, guard_around, is_empty, is_tested, neighbour
from flake8_interactions.fixes.destructuring import rebuild_destructured
from flake8_interactions.fixes.helpers import Items
from flake8_interactions.fixes.patches import Patch, expect, is_tight, require
from flake8_interactions.fixes.positions import key_of, last_item
from flake8_interactions.fixes.uses import call_taking, catcher_of, destinations, handlers_around
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.guards import is_consumed
from flake8_interactions.flow.questions.receivers import is_created, other_receivers
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Plain, Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir

DUMP_HAD_NONE = "a dump may or may not have had `outputs` as None"
NO_KEY_ERROR = "a fetched reply has `steps` before it has output, so no KeyError comes"
TELLS_ERRORS_APART = re.compile(r"(?:Key|Lookup|Type)Error|\btype\(|__class__")
SPARSE_DUMP = re.compile(r"exclude_(?:none|unset)=True|\.to_(?:dict|json)\(")
FULL_DUMP = re.compile(r"\.(?:model_dump(?:_json)?|dict)\((?![^()]*exclude_(?:none|unset)=True)")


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


def rebuild(patch: Patch, facts: Facts, read: Read, helper: str, reader: str | None, *, is_there: bool) -> None:
    """`reader` takes the steps from a type that lacks them. With `is_there`, TypeScript counted on the list."""
    node = read.written
    require(
        node.contains(read.token) and read.spelling is not Spelling.MATCH, "the name is not written in a read", node
    )
    if read.spelling is Spelling.PRESENCE or isinstance(node, ir.Entry):
        patch.doubt(reader, "the project's own type for the reply has no `steps`", node)
    if read.spelling is Spelling.PRESENCE:
        _rebuild_presence(patch, read, helper)
    elif isinstance(node, ir.Entry):
        rebuild_destructured(patch, node, helper, "!" * is_there)
    elif (default := _default_of(read)) and not _is_only_for_other_values(facts, read):
        _rebuild_defaulted(patch, facts, read, helper, default)
    else:
        if reader and isinstance(node, ir.Attribute | ir.Index):
            patch.keep_only(node, node.receiver, f"{helper}({reader}(", ")")
        else:
            _read_steps(patch, facts, read)
            patch.insert(node, node.start, f"{helper}(")
        patch.insert(node, node.end, ")" + "!" * (is_there and not _allows_absence(node)))
        keep_chain_optional(patch, facts, node)
        if (item := last_item(node)) and not isinstance(key := key_of(item), ir.Constant):
            _take_last(patch, item, key)


def _rebuild_defaulted(patch: Patch, facts: Facts, read: Read, helper: str, default: ir.Node) -> None:
    """`body.get("outputs", [])`. The default stood in for a missing key, but not for a dump's None."""
    node = expect(read.written, ir.Call)
    for use in destinations(facts, node) if _may_hold_none(read) else ():
        is_replaced = isinstance(use, ir.Logical) or is_tested(use)
        patch.doubt(not (is_empty(default) and is_replaced), DUMP_HAD_NONE, use)
    patch.rename(read.token, "steps")
    patch.splice(node, read.token.end, default.end, "" if node.name == "get" else f", {patch.style(node).none}")
    fallback = default.text if is_tight(default) else f"({default.text})"
    call_helper(patch, node, helper, None if is_empty(default) and empty_default(node) else fallback)


def call_helper(patch: Patch, node: ir.Node, helper: str, fallback: str | None) -> None:
    is_bare = fallback is None or isinstance(node.parent, ir.Assign | ir.Loop | ir.Return) or call_taking(node)
    after = f") {patch.style(node).or_else} {fallback}" if fallback else ")"
    patch.wrap(node, "(" * (not is_bare) + f"{helper}(", after + ")" * (not is_bare))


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


def _may_hold_none(read: Read) -> bool:
    """Whether it is a dump that has `outputs` as None where the reply had none."""
    code = read.node.program.uncommented
    keeps_none = FULL_DUMP.search(code) or not SPARSE_DUMP.search(code)
    return read.receiver.form is Form.DUMP and language_of(read.node.snippet).has_dicts and bool(keeps_none)


def _read_steps(patch: Patch, facts: Facts, read: Read) -> None:
    node = read.written
    is_strict_key = isinstance(node, ir.Index) and language_of(node.snippet).has_dicts
    if isinstance(node, ir.Index) and is_strict_key and _may_hold_none(read):  # A dump leaves `steps` out instead.
        patch.splice(node, node.snippet.code.rindex("[", 0, node.key.start), node.key.start, ".get(")
        patch.splice(node, node.key.end, node.end, ")")
    elif is_strict_key and not is_created(facts, read) and not read.guards:
        places = (place for calls in ways_to(facts, node).values() for place in calls)
        for handler in (handler for place in places for handler in handlers_around(place)):
            patch.doubt(TELLS_ERRORS_APART.search(handler.uncommented), NO_KEY_ERROR, handler)
        patch.doubt(not any(map(is_consumed, destinations(facts, node)[:1])), NO_KEY_ERROR, node)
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
    patch.doubt(_may_hold_none(read) and not neighbour(Guard(node, is_negated)), DUMP_HAD_NONE, node)
    if style.language.has_dicts:
        after = f".get({style.string('steps')})) is {'' if is_negated else 'not '}None"
    else:
        after = ".steps) !== undefined"
    is_operand = not isinstance(node, ir.Comparison) and not isinstance(node.parent, ir.If | ir.Logical | ir.Assign)
    patch.keep_only(node, receiver, "(" * is_operand + f"{helper}(", after + ")" * is_operand)
