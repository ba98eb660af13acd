"""The fix of a list of bare content blocks."""

from flake8_interactions.fixes.patches import Patch, fixing, present, require
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.histories import Kind, histories
from flake8_interactions.flow.values import Write, value_of
from flake8_interactions.syntax import ir


@fixing("Wrap the blocks in a `user_input` step")
def wrap_blocks(patch: Patch, facts: Facts, write: Write) -> None:
    """The list itself keeps its shape, so only what reads the request can tell."""
    entry, value = write.node, present(write.value_node)
    lists = [found for found in facts.once(histories) if any(other == write for _, other in found.sends)]
    require(isinstance(entry, ir.Entry) and entry.value is value and isinstance(entry.parent, ir.Record))
    require({found.holder for found in lists} == set(value_of(write)), "`input` is not always a list")
    kinds = {item.kind for found in lists for item in found.entries}
    require(kinds <= {Kind.BLOCK, Kind.UNKNOWN}, "`input` does not always hold blocks")
    # A wrapper's parameter may have a type that only blocks fit.
    call = present(entry.parent).parent
    is_sent = any(send.node is call for found in lists for send, _ in found.sends)
    is_argument = is_sent or (isinstance(call, ir.Call) and call.name in ("stringify", "dumps"))
    patch.doubt(Kind.UNKNOWN in kinds, "the list may hold something other than blocks")
    patch.doubt(write.owner.readers("input") or not is_argument, "other code sees the request before it is sent")
    style = patch.style(value)
    patch.wrap_last(value, "content", (style.pair("type", style.tag("user_input", not is_argument)),), "[", "]")
