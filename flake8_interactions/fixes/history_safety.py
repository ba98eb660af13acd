"""The uses of a history that rewriting its entries preserves: it is added to, and it is sent."""

from collections.abc import Iterator

from flake8_interactions.fixes.items import parameter_reads
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.uses import call_taking, destinations, is_passed_to, string_made_of
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.histories import History
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.values import Object
from flake8_interactions.syntax import ir

ADDERS = frozenset({"append", "concat", "extend", "push", "unshift"})
MAPPERS = frozenset({"flatMap", "map"})
REQUEST_IS_SEEN = "other code may see the request, whose `input` changes its shape"
SHAPE_IS_SEEN = "other code may see the history, whose entries change their shape"


def weigh_uses(patch: Patch, facts: Facts, group: list[History], parts: list[Object]) -> None:
    """`parts` are the turns and the lists that hold them."""
    inputs = {write.value_node for history in group for _, write in history.sends}
    additions = {entry.write.value_node for history in group for entry in history.entries}
    readers = (node for history in group for _, write in history.sends for node in write.owner.readers("input"))
    for reader in readers if parts else ():
        patch.doubt(not (reader in inputs or is_added_to(reader)), SHAPE_IS_SEEN, reader)
    for part in parts:
        patch.doubt(part.node is None, SHAPE_IS_SEEN)
        for use in destinations(facts, part.node, _larger_list) if part.node else ():
            patch.doubt(not (use in inputs or is_added_to(use) or _is_added(use, additions)), SHAPE_IS_SEEN, use)


def request_viewers(facts: Facts, group: list[History]) -> Iterator[ir.Node]:
    """The uses of the records that hold `input`, other than sending them."""
    sends = [pair for history in group for pair in history.sends]
    calls = {call for send, _ in sends for calls in ways_to(facts, send.node).values() for call in calls}

    def in_callees(node: ir.Node) -> list[ir.Node]:
        uses = ((use, call_taking(use)) for use in destinations(facts, node, _larger_request))
        handed = ((use, call) for use, call in uses if call in calls and call and use in call.arguments)
        return [read for use, call in handed for read in parameter_reads(facts, call.callee, call.arguments.index(use))]

    for record in reachable(filter(None, (write.owner.node for _, write in sends)), in_callees):
        for use in destinations(facts, record, _larger_request):
            is_sent = not calls.isdisjoint(use.ancestors()) or isinstance(use.parent, ir.Return)
            is_other_key = isinstance(use.parent, ir.Attribute | ir.Index | ir.Comparison)
            if not (is_sent or is_other_key):
                yield use


def _larger_request(node: ir.Node) -> ir.Node | None:
    match parent := node.parent:
        case ir.Spread() | ir.Entry() | ir.Record():
            return parent
        case ir.Call(name="Request" | "dict" | "dumps" | "stringify"):
            return parent
        case ir.Attribute(name="encode", parent=ir.Call() as call):
            return call
    return string_made_of(node)


def _larger_list(node: ir.Node) -> ir.Node | None:
    match parent := node.parent:
        case ir.Items() if type(parent) is ir.Items:
            return parent
        case ir.Spread() | ir.Collect():
            return parent.enclosing(ir.Comprehension) if isinstance(parent, ir.Collect) else parent
        case ir.Binary(operator=ir.Operator.ADD):
            return parent
        case ir.Attribute(name="concat", parent=ir.Call() as call):
            return call
        case ir.Return() if (function := parent.enclosing(ir.Function)) and is_passed_to(function, MAPPERS):
            return function.parent
    return None


def is_added_to(listed: ir.Node) -> bool:
    method = listed.parent
    call = method.parent if isinstance(method, ir.Attribute) and method.name in ADDERS else None
    return isinstance(call, ir.Call) and isinstance(call.parent, ir.Block)


def _is_added(part: ir.Node, additions: set[ir.Node | None]) -> bool:
    """To one of the lists that are weighed."""
    call = call_taking(part)
    return call is not None and call.name in ADDERS and not additions.isdisjoint((*part.walk(), *part.ancestors()))
