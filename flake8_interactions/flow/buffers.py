"""Whether a buffer is parsed while it is still growing."""

import re

from flake8_interactions.flow.activations import Place
from flake8_interactions.flow.structure import are_exclusive, fork, meet
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, is_callback, position_in

JSON_ERRORS = re.compile(r"Exception|ValueError|JSON|Json|Decode|Validation|Syntax")
# A condition that names one of these says when to parse. Any other only asks whether there is something yet.
DELTA_TEST = re.compile(r"""["'](?:(?:step|content)\.delta|arguments_delta|text)["']""")


def follows_each_growth(growth: Place, parse: Place) -> bool:
    """Whether the parse runs, with no condition of its own, in the same round of the loop as the growth."""
    nodes = meet(growth, parse)
    if nodes is None:
        return False
    split = fork(*nodes)
    if are_exclusive(split) or not (split.is_in_order or nodes[1].contains(nodes[0])):
        return False
    if any(_repeats(parent) for parent in _between(growth, nodes[0], split.common)):
        return False  # The parse comes after the loop.
    if isinstance(split.common, ir.Block) and split.first is not split.second:
        first, second = (position_in(split.common, child) for child in (split.first, split.second))
        between = split.common.items[first + 1 : second]
        if any(isinstance(item, ir.If) and _is_choosy(item.test) and _has(item, ir.Exit) for item in between):
            return False
        if any(
            isinstance(parent, ir.Block) and parent.items and isinstance(parent.items[-1], ir.Exit)
            for parent, _ in climb(nodes[0], split.common)
        ):
            return False
    return not any(_is_conditional(parent, nodes[1]) for parent in _between(parse, nodes[1], split.common))


def _between(place: Place, lifted: ir.Node, common: ir.Node) -> list[ir.Node]:
    """The nodes around a place, through its callers, up to the one that it shares with the other place."""
    found = []
    for caller in place.stack():
        top = common if caller.node is lifted else caller.node.enclosing(ir.Function)
        found += [parent for parent, _ in climb(caller.node, top)]
        if caller.node is lifted:
            break
    return found


def _repeats(node: ir.Node) -> bool:
    return isinstance(node, ir.Loop) or (isinstance(node, ir.Function) and is_callback(node))


def _is_conditional(node: ir.Node, parse: ir.Node) -> bool:
    if isinstance(node, ir.If):
        return not node.test.contains(parse) and _is_choosy(node.test)
    return isinstance(node, (ir.Case, ir.Loop)) or (isinstance(node, ir.Logical) and node.right.contains(parse))


def _is_choosy(test: ir.Node) -> bool:
    test = bare(test)
    if isinstance(test, ir.Not):
        return _is_choosy(test.value)
    if DELTA_TEST.search(test.text) and not isinstance(test, ir.Logical):
        return False
    if isinstance(test, ir.Logical):
        return _is_choosy(test.left) or _is_choosy(test.right)
    is_flag = re.search(r"done|stop|final|complete|finish|end|last|closed|ready", test.text, re.IGNORECASE)
    is_stripped = isinstance(test, ir.Call) and test.name in ("strip", "trim")
    return bool(is_flag) or not (is_stripped or isinstance(test, (ir.Name, ir.Attribute, ir.Index)))


def _has(node: ir.Node, kind: type[ir.Node]) -> bool:
    return any(isinstance(inner, kind) for inner in node.walk(lambda _: False))


def carries_on_after_error(parse: Place) -> bool:
    """Whether a `try` inside the loop catches the parser's error, and does not raise."""
    for place in parse.stack():
        for parent, child in climb(place.node, place.node.enclosing(ir.Function)):
            if isinstance(parent, ir.Loop):
                return False
            handlers = parent.handlers if isinstance(parent, ir.Try) and child is parent.body else ()
            for handler in handlers:
                if handler.caught is None or JSON_ERRORS.search(handler.caught.text):
                    body = handler.body.items if isinstance(handler.body, ir.Block) else ()
                    return not any(isinstance(statement, ir.Raise) for statement in body)
    return False
