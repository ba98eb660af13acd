"""A joiner must get all the events of a call, and in their order."""

from flake8_interactions.fixes.arrivals import round_of
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.roles import RAW_ROLES
from flake8_interactions.flow.values import Shape, Spelling, Subject, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, only_value, references

FILTERED = "some events are left out before this place, and a tool call now needs its start and its stop"
UNORDERED = "some of a tool call's events may be left out here, or change places"
SECOND_READER = "events are also taken from the stream within the loop over it"
COPYING = frozenset({"aiter", "enter_context", "iter", "list", "map", "tqdm", "tuple"})
REORDERING = frozenset({"filter", "reverse", "reversed", "sort", "sorted", "toReversed", "toSorted"})


def weigh_stream(patch: Patch, facts: Facts, event: Subject, places: list[ir.Node]) -> None:
    for test in facts.tests:
        is_by_line = test.tag.role in RAW_ROLES and test.tag.origin == event.origin and test.names
        require(not is_by_line or "[DONE]" in (test.written or ""), FILTERED, test.token)
    scopes = [scope for place in places for scope in _downstream(place)]
    for read in facts.reads_of[event]:
        patch.doubt(read.name == "event_id", "a stream that is resumed within a tool call would lose it", read.token)
        if read.name in ("delta", "step", "content", "index"):
            ways = [call for calls in ways_to(facts, read.node).values() for call in calls]
            is_joined = any(scope.contains(way) for scope in scopes for way in ways) or _only_looks(read)
            patch.doubt(not is_joined, "other code may sort the events before their calls are joined", read.token)


def _downstream(place: ir.Node) -> list[ir.Node]:
    outer = place if isinstance(place, ir.Loop) else round_of(place)
    return [outer.target or outer.body, outer.body] if isinstance(outer, ir.Loop) else [outer]


def _only_looks(read: Read) -> bool:
    """Not in a test, which may decide whether the event goes on."""
    return read.spelling is not Spelling.PRESENCE and isinstance(read.written.parent, ir.Attribute | ir.Index)


def weigh_order(patch: Patch, facts: Facts, source: ir.Node) -> None:
    """Of what may be done to a list of events, little is known to keep them all, and in order."""
    node = bare(source)
    inner = only_value(node) or (node.value if isinstance(node, ir.Await) else None)
    if isinstance(node, ir.Call):
        require(node.name not in REORDERING, FILTERED, node)
        is_own = bool(objects(facts.ask.values(node.callee), Shape.DEFINITION))
        is_request = any(send.node is node for send in facts.sends)
        patch.doubt(not (is_own or is_request or node.name in COPYING), UNORDERED, node)
        inner = node.arguments[0] if node.name in COPYING and node.name != "map" and node.arguments else None
    patch.doubt(isinstance(node, ir.Index) and isinstance(node.key, ir.Slice), UNORDERED, node)
    if inner and not inner.contains(source):
        weigh_order(patch, facts, inner)


def weigh_second_loop(patch: Patch, loop: ir.Loop, source: ir.Node) -> None:
    """A joiner that is left early keeps what it has taken from the stream."""
    names = references(source) if isinstance(source, ir.Name) else []
    later = next((name for name in names if name.start > loop.end and isinstance(name.parent, ir.Loop)), None)
    is_left = any(isinstance(node, ir.Break) for node in loop.body.walk())
    inner = next((name for name in names if loop.body.contains(name) and not _is_closed(name)), None)
    require(inner is None, SECOND_READER, inner)
    patch.doubt(later and is_left, "a second loop goes on with the stream, and may miss a parallel call", later)


def _is_closed(stream: ir.Node) -> bool:
    return isinstance(stream.parent, ir.Attribute) and "next" not in stream.parent.name


def require_one_reader(place: ir.Node, given: ir.Node) -> None:
    loops = (outer for outer in place.ancestors() if isinstance(outer, ir.Loop) and outer.target)
    sources = {loop.source.text for loop in loops if loop.source}
    require(sources.isdisjoint(node.text for node in given.walk()), SECOND_READER, given)
