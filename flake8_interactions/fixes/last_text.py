"""The first rung for `outputs`: the last item's text is `output_text`."""

from typing import NamedTuple

from flake8_interactions.fixes.absence import empty_default, guard_around, is_redundant, is_tested, neighbour
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.flow.facts import Read, Spelling
from flake8_interactions.flow.roles import Form
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dressed, fixed_position

OUTPUT_TEXT = "output_text"


class LastText(NamedTuple):
    read: ir.Attribute
    whole: ir.Attribute  # reply.outputs[-1].text


def last_text(read: Read) -> LastText | None:
    node = read.place.node
    if not isinstance(node, ir.Attribute) or read.receiver.form is not Form.SDK:
        return None
    listed = dressed(empty_default(node) or node)
    item = listed.parent
    if isinstance(item, ir.Attribute) and item.name == "at" and isinstance(item.parent, ir.Call):
        item = item.parent
        key = item.arguments[0] if item.arguments else None
    else:
        key = item.key if isinstance(item, ir.Index) and item.receiver is listed else None
        if isinstance(key, ir.Constant) and not read.place.activation.context.module.python:
            return None  # In JavaScript `a[-1]` is undefined.
    text = dressed(item).parent if item else None
    if key is None or isinstance(key, ir.Name) or fixed_position(key) != -1:
        return None
    is_read = (
        isinstance(text, ir.Attribute)
        and text.name == "text"
        and not (isinstance(text.parent, ir.Assign) and text.parent.target is text)
    )
    return LastText(node, text) if is_read and isinstance(text, ir.Attribute) else None


def rewrite_last_texts(patch: Patch, reads: list[Read]) -> list[Read]:
    """Rewrite what fits, and return the rest. Guards go with the texts only if they guard nothing else."""
    texts = [text for read in reads if (text := last_text(read))]
    rest = [read for read in reads if not any(text.whole.contains(read.place.node) for text in texts)]
    guards = [read for read in rest if _is_guard(read)]
    if not texts or (guards and len(guards) < len(rest)):
        return reads
    for read in guards:
        if collapsed := _collapse(patch, read, texts):
            texts.remove(collapsed)
        else:
            _rewrite_guard(patch, read)
    for text in texts:
        write_output_text(patch, text.read, text.whole)
    return [] if guards else rest


def _is_guard(read: Read) -> bool:
    node = read.place.node
    if read.spelling is Spelling.PRESENCE:
        return isinstance(node, ir.Call) and node.name == "hasattr" and node.contains(read.token)
    guard = guard_around(node)
    return (
        node.contains(read.token)
        and read.spelling is not Spelling.PATTERN
        and guard is not None
        and (is_tested(guard.node) or guard.is_negated)
    )


def write_output_text(patch: Patch, read: ir.Attribute, whole: ir.Node) -> None:
    """Replace a chain that starts with this read."""
    patch.needs_sdk = True
    parent = dressed(whole).parent
    has_default = (
        isinstance(parent, ir.Logical) and parent.operator is not ir.Operator.AND and bare(parent.left) is whole
    )
    is_optional = "?." in whole.snippet.code[read.end : whole.end] or (
        isinstance(parent, ir.Attribute) and parent.optional
    )
    before = after = ""
    if patch.style(read).typed and not has_default and not is_optional:  # `output_text` is typed optional.
        after = f" ?? {patch.style(read).string('')}"
        if isinstance(
            whole.parent, ir.Attribute | ir.Index | ir.Binary | ir.Cast | ir.Not | ir.TypeOf | ir.Spread | ir.Await
        ):
            before, after = "(", after + ")"
    patch.splice(read, whole.start, read.start, before)
    patch.splice(read, read.key.start, whole.end, OUTPUT_TEXT + after)


def _collapse(patch: Patch, read: Read, texts: list[LastText]) -> LastText | None:
    """`a.outputs[-1].text if a.outputs else b` is `a.output_text or b`."""
    guard = guard_around(read.place.node)
    choice = guard.node.parent if guard and not guard.is_negated else None
    if (
        not isinstance(choice, ir.If)
        or not choice.otherwise
        or isinstance(choice.otherwise, ir.If | ir.Logical | ir.Function | ir.Assign)
    ):
        return None
    text = next((text for text in texts if text.whole is choice.then), None)
    if text is None or choice.otherwise.end != choice.end or "?." in read.place.node.text:
        return None
    patch.needs_sdk = True
    operator = "or" if patch.style(choice).python else "||"
    patch.splice(choice, choice.start, text.read.start, "")
    patch.splice(choice, text.read.key.start, choice.otherwise.start, f"{OUTPUT_TEXT} {operator} ")
    return text


def _rewrite_guard(patch: Patch, read: Read) -> None:
    node = read.place.node
    guard = guard_around(node)
    if read.spelling is Spelling.PRESENCE or guard is None:
        patch.rename(read.token, OUTPUT_TEXT)
    elif is_redundant(guard, node) and (following := neighbour(guard)):
        patch.splice(node, guard.node.start, following.start, "")
    else:
        patch.rename(read.token, OUTPUT_TEXT)
        patch.keep_only(guard.node, node, ("not " if patch.style(node).python else "!") * guard.is_negated)
