"""Finds out whether a read of `outputs` serves only to get the last item's text, also by way of variables."""

import re
from typing import NamedTuple

from flake8_interactions.fixes.absence import Guard, empty_default, guard_around, is_empty, is_tested, neighbour
from flake8_interactions.fixes.positions import last_item, outermost
from flake8_interactions.fixes.variables import alias_of, keeps_value, receiver_of
from flake8_interactions.flow.facts import Read
from flake8_interactions.flow.values import Spelling
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed, is_written

DETACHED_LINK = re.compile(r"[\s!]+\.")


class Site(NamedTuple):
    """An expression that `output_text` can replace."""

    read: Read
    core: ir.Node  # The read, or the variable that stands for it.
    whole: ir.Node
    is_negated: bool = False


class TextUses(NamedTuple):
    texts: list[Site]  # a[-1].text
    guards: list[Site]  # len(a) > 0
    aliases: list[ir.Assign]


def text_uses(read: Read) -> TextUses | None:
    """None if the list has any other use."""
    node, uses = read.node, TextUses([], [], [])
    if not node.contains(read.token):
        return None
    if read.spelling is Spelling.PRESENCE:
        return uses if isinstance(node, ir.Call) and node.name == "hasattr" else None
    is_plain = isinstance(node, ir.Attribute) or (
        isinstance(node, ir.Call) and node.name == "getattr" and all(map(is_empty, node.arguments[2:]))
    )
    return uses if is_plain and _follow_list(uses, read, node) else None


def _follow_list(uses: TextUses, read: Read, listed: ir.Node) -> bool:
    if item := last_item(listed):
        return _follow_item(uses, read, listed, item)
    if _note_guard(uses, read, listed, listed):
        return True
    names = _follow_alias(uses, read, empty_default(listed) or listed)
    return bool(names) and all(_follow_list(uses, read, name) for name in outermost(names))


def _follow_item(uses: TextUses, read: Read, core: ir.Node, item: ir.Node) -> bool:
    if text := _text_of(item):
        uses.texts.append(Site(read, core, text))
        return True
    if _note_guard(uses, read, core, item):  # There is a last item whenever there is any.
        return True
    names = _follow_alias(uses, read, item)
    return bool(names) and all(_follow_item(uses, read, name, name) for name in names)


def _note_guard(uses: TextUses, read: Read, core: ir.Node, tested: ir.Node) -> bool:
    if guard := guard_around(tested, _is_condition):
        uses.guards.append(Site(read, core, guard.node, guard.is_negated))
    return guard is not None


def _follow_alias(uses: TextUses, read: Read, value: ir.Node) -> list[ir.Node]:
    """The uses of the variable that is given the value, if the interaction is still at hand at each."""
    alias = alias_of(value)
    if alias is None or not keeps_value(receiver_of(read.node), alias[0], alias[1]):
        return []
    uses.aliases.append(alias[0])
    return alias[1]


def _text_of(item: ir.Node) -> ir.Node | None:
    match user := dressed(item).parent:
        case ir.Attribute(name="text") if not is_written(user):
            # The chain `a?.text!.trim()` has no place for the `?.` that `output_text` would need.
            return None if "?." in user.text and DETACHED_LINK.match(user.snippet.code, user.end) else user
        case ir.Call(name="getattr", arguments=[_, ir.Constant(value="text"), ir.Constant(value="")]):
            return user
    return None


def _is_condition(node: ir.Node) -> bool:
    """Also the `a` of a value `a && b`."""
    return is_tested(node) or neighbour(Guard(node, False)) is not None
