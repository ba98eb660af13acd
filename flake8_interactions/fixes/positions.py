"""The ways to take the last item of a list."""

from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.patches import expect
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.flow.facts import Read
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed, fixed_position, is_same, measured


def last_item(listed: ir.Node) -> ir.Node | None:
    """The `a[-1]`, `a.at(-1)` or `a[a.length - 1]` around the expression."""
    outer = dressed(empty_default(listed) or listed)
    match item := outer.parent:
        case ir.Attribute(name="at", parent=ir.Call(arguments=[key]) as call) if _is_last(listed, key):
            return call
        # In JavaScript `a[-1]` is undefined.
        case ir.Index(key=key) if item.receiver is outer and (is_python(listed) or not isinstance(key, ir.Constant)):
            return item if _is_last(listed, key) else None
    return None


def key_of(item: ir.Node) -> ir.Node:
    return item.arguments[0] if isinstance(item, ir.Call) else expect(item, ir.Index).key


def outermost(lists: list[ir.Node]) -> list[ir.Node]:
    """Without the second `a` of `a[a.length - 1]`."""
    keys = [key_of(item) for listed in lists if (item := last_item(listed))]
    return [listed for listed in lists if not any(key.contains(listed) for key in keys)]


def outer_reads(reads: list[Read]) -> list[Read]:
    nodes = outermost([read.written for read in reads])
    return [read for read in reads if read.written in nodes]


def _is_last(listed: ir.Node, key: ir.Node) -> bool:
    if isinstance(key, ir.Name) or fixed_position(key) != -1:
        return False
    counted = (inner for node in key.walk() if (inner := measured(node)))
    return isinstance(key, ir.Constant) or any(is_same(listed, inner) for inner in counted)
