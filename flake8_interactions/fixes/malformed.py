"""Fixes of a step, or a list of steps, that has the wrong shape."""

from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.patches import Patch, fixing, is_tight, present, require
from flake8_interactions.flow.questions.histories import Entry, Kind, is_string, kind_of
from flake8_interactions.flow.questions.receivers import is_foreign
from flake8_interactions.flow.values import Api, Object, Shape, Value, has_shape, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare

STRING_METHODS = frozenset({"strip", "trim", "join", "format", "input", "question", "read_text", "toString"})
REPEATED_PROMPT = "the steps of a fetched interaction repeat the prompt"


def spread_in_place(patch: Patch, element: ir.Node, listed: ir.Node, may_be_absent: bool) -> None:
    """Where one element is added to a list, add all those of `listed`, which is that element or a part of it."""
    style, user = patch.style(element), element.parent
    default = f" {style.or_else} []" if may_be_absent and not empty_default(listed) and is_tight(listed) else ""
    if isinstance(user, ir.Call) and user.name == "append" and isinstance(user.callee, ir.Attribute):
        require(style.language.has_dicts)
        patch.rename(user.callee.key, "extend")
        patch.keep_only(element, listed, "", default)
        return
    require(type(user) is ir.Items or (isinstance(user, ir.Call) and user.name in ("push", "unshift")))
    needs_parentheses = bool(default) or not is_tight(listed)
    patch.keep_only(element, listed, style.spread + "(" * needs_parentheses, default + ")" * needs_parentheses)


@fixing("Spread the steps into the list")
def spread_steps(patch: Patch, entry: Entry) -> None:
    node = present(entry.write.value_node)
    require(all(kind_of(part) is Kind.STEPS for part in value_of(entry.write) if isinstance(part, Api | Object)))
    patch.doubt(isinstance(entry.value, Api) and entry.value.origin.is_fetched, REPEATED_PROMPT, node)
    spread_in_place(patch, node, node, may_be_absent=isinstance(entry.value, Api))


@fixing("Put the step in a list")
def wrap_in_list(patch: Patch, node: ir.Node, entry: Entry) -> None:
    others = [part for part in value_of(entry.write) if has_shape(part, Shape.LIST) or is_string(part)]
    require(not others or node is not entry.write.value_node)
    patch.wrap(node, "[", "]")


@fixing("Wrap the string in a text block")
def wrap_text(patch: Patch, step: Object) -> None:
    writes = step.writes("content")
    require(len(writes) == 1)
    record = present(step.node)
    value = step.stored("content")
    require(not any(has_shape(part, Shape.LIST) for part in value))
    wrap_in_text_block(patch, present(writes[0].value_node), value, may_widen(record))


def is_declared_string(node: ir.Node) -> bool:
    return any(annotation.text in ("str", "string") for annotation in annotations_of(node)[:1])


def wrap_in_text_block(patch: Patch, node: ir.Node, value: list[Value], widens: bool) -> None:
    style = patch.style(node)
    is_made = (
        isinstance(call := bare(node.value if isinstance(node, ir.Await) else node), ir.Call)
        and call.name in STRING_METHODS
    )
    is_traced = any(map(is_string, value)) and not any(map(is_foreign, value))
    is_certain = is_declared_string(node) or is_made or is_traced
    patch.doubt(not is_certain, "the content may be something other than a string", node)
    patch.wrap_last(node, "text", (style.pair("type", style.tag("text", widens)),), "[", "]")


def may_widen(record: ir.Node) -> bool:
    """Whether TypeScript infers the literal's type on its own, not from a list or a call that it is written in."""
    return not isinstance(record.parent, ir.Items | ir.Call | ir.Entry)
