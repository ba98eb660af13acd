"""How two places of a program stand to each other in its control flow."""

from typing import NamedTuple

from flake8_interactions.flow.activations import Place
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of, position_in


class Fork(NamedTuple):
    """The smallest node that holds two others, and its child on the way to each. A node may hold itself."""

    common: ir.Node
    first: ir.Node
    second: ir.Node

    @property
    def is_in_order(self) -> bool:
        if self.common in (self.first, self.second):
            return self.second is self.common
        return position_in(self.common, self.first) <= position_in(self.common, self.second)


def meet(first: Place, second: Place) -> tuple[ir.Node, ir.Node] | None:
    """The two places as seen from the innermost function that both run under: there, one may be just a call."""
    outer: dict[ir.Node, ir.Node] = {}
    for place in second.stack():
        outer.setdefault(function_of(place.node), place.node)
    for place in first.stack():
        if other := outer.get(function_of(place.node)):
            return place.node, other
    return None


def in_one_handler(first: Place, second: Place) -> bool:
    """Two methods that one call may dispatch to are two handlers, though they see the same events."""
    nodes = meet(first, second)
    return nodes is None or nodes[0] is not nodes[1] or nodes[0] is first.node


def fork(first: ir.Node, second: ir.Node) -> Fork:
    """Both must be in one snippet."""
    ways = {first: first} | dict(climb(first))
    for common, child in (second, second), *climb(second):
        if common in ways:
            return Fork(common, ways[common], child)
    raise ValueError("the nodes are in different snippets")


def are_exclusive(split: Fork) -> bool:
    """Whether they are in different arms of one `if` or `switch`."""
    common = split.common
    if isinstance(common, ir.If):
        return {split.first, split.second} == {common.then, common.otherwise}
    return (
        isinstance(split.first, ir.Case)
        and isinstance(split.second, ir.Case)
        and _ends(split.first.body, ir.Exit, common)
    )


def _ends(body: ir.Node, kind: type[ir.Exit] | tuple[type[ir.Exit], ...], switch: ir.Node | None = None) -> bool:
    if isinstance(switch, ir.Switch) and not switch.falls_through:
        return True
    while isinstance(body, ir.Block) and body.items:
        body = body.items[-1]
    return isinstance(body, kind)


def may_precede(change: Place, use: Place, made: ir.Node | None, in_any_order: bool = False) -> bool:
    """Whether a change to an object, which `made` makes, can have happened when the use runs."""
    nodes = meet(change, use)
    if nodes is None or nodes[0] is nodes[1]:
        return True
    split = fork(*nodes)
    loop = split.common if isinstance(split.common, ir.Loop) else split.common.enclosing(ir.Loop)
    if loop and function_of(loop) is function_of(split.common) and not (made and loop.contains(made)):
        return True
    if are_exclusive(split):
        return False
    if not isinstance(split.common, ir.Block):
        return True
    if not split.is_in_order:
        return in_any_order and not _leaves(nodes[1], split.second)
    return not _leaves(nodes[0], split.first)


def _leaves(node: ir.Node, statement: ir.Node) -> bool:
    """Whether the function returns, within the statement, once the node has run."""
    for ancestor in node, *node.ancestors():
        if isinstance(ancestor, ir.Function):
            return False
        if ancestor is not node and _ends(ancestor, (ir.Return, ir.Raise)):
            return True
        if ancestor is statement:
            break
    return False
