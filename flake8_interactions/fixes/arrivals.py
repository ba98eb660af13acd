"""Where a handler's events arrive: the loop that takes them, or the expression that gives one at a time."""

import re
from typing import NamedTuple

from flake8_interactions.fixes.patches import Patch, present, require
from flake8_interactions.fixes.uses import all_calls
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read, reachable
from flake8_interactions.flow.questions.structure import fork, ways_to
from flake8_interactions.flow.roles import Evidence, Role
from flake8_interactions.flow.values import Api, Literal, Origin, Plain, Shape, Value, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, function_of, is_callback, is_written, references

NO_STREAM = "a tool call now comes in several events, and no loop over them is in sight"
NO_EVENT = "this may also be nothing, or a string, which cannot be asked for its tool call"
BODIES = ("block", "module", "program", "statement_block", "switch_case", "switch_default")


class Arrivals(NamedTuple):
    places: list[ir.Node]  # Loops, the names that are assigned an event, and arguments that make one.
    parameters: list[ir.Parameter]  # Those that hand the event on from there.
    ends: list[ir.Node]  # Where the way back cannot be followed.


def arrivals(facts: Facts, reads: list[Read]) -> Arrivals:
    """Back from these reads of an event's fields."""
    found = Arrivals([], [], [])

    def earlier(node: ir.Node) -> list[ir.Node]:
        written = _last_write(node) if isinstance(node, ir.Name) else node
        holder = next((outer for outer, _ in climb(written) if not _is_pattern(outer)), None)
        if not is_written(written):
            (found.places if isinstance(node, ir.Call | ir.Await) else found.ends).append(node)
        elif isinstance(holder, ir.Loop):
            found.places.append(holder)
        elif isinstance(holder, ir.Parameter):
            found.parameters.append(holder)
            given = _arguments(facts, holder)
            found.ends.extend([holder] * (not given or None in given))
            return [*filter(None, given)]
        elif isinstance(holder, ir.Case) and isinstance(holder.parent, ir.Switch):
            return [bare(holder.parent.subject)]
        elif isinstance(holder, ir.Assign) and holder.value:
            if isinstance(bare(holder.value), ir.Name) or written is not holder.target:
                return [bare(holder.value)]
            found.places.append(written)
        else:
            found.ends.append(node)
        return []

    reachable([bare(receiver_of(read.written)) for read in reads], earlier)
    return found._replace(places=[*dict.fromkeys(found.places)])


def _is_pattern(node: ir.Node) -> bool:
    return isinstance(node, ir.Entry | ir.Record | ir.Items | ir.Default) and not isinstance(node, ir.Block)


def _last_write(name: ir.Name) -> ir.Node:
    """A comprehension's target comes after its uses."""
    writes = [other for other in references(name) if is_written(other)]
    earlier = [other for other in writes if other.start < name.start and not _is_assigned_from(other, name)]
    return earlier[-1] if earlier else writes[0] if len(writes) == 1 else name


def _is_assigned_from(target: ir.Node, name: ir.Node) -> bool:
    return isinstance(target.parent, ir.Assign) and target.parent.contains(name)


def events_in(facts: Facts, node: ir.Node) -> list[Api]:
    return [value for value in facts.ask.values(node) if isinstance(value, Api) and value.role is Role.EVENT]


def may_be_no_event(values: list[Value]) -> bool:
    return any(value is Plain.NONE or isinstance(value, Literal) for value in values)


def _arguments(facts: Facts, parameter: ir.Parameter) -> list[ir.Node | None]:
    """One for each call. None where that is not given the event, as `forEach` is not."""
    function, found = parameter.enclosing(ir.Function), []
    calls = facts.ask.callers(function) if function else []
    for call in (call for call in calls if facts.ask.is_in_test(parameter) or not facts.ask.is_in_test(call)):
        named = [entry.value for entry in call.keywords.entries] if isinstance(call, ir.Call) and call.keywords else []
        given = [*(call.arguments if isinstance(call, ir.Call) else ()), *filter(None, named)]
        events = [bare(argument) for argument in given if events_in(facts, argument)]
        found.append(events[0] if len(events) == 1 else None)
    return found


def weigh_callers(patch: Patch, facts: Facts, parameter: ir.Parameter) -> None:
    function = parameter.enclosing(ir.Function)
    if function and not is_callback(function) and all_calls(facts, function) is None:
        word, path = rf"(?<![\w$]){re.escape(function.name or '')}(?![\w$])", function.snippet.page.path
        calls = [call for call in facts.ask.callers(function) if call.program is function.program]
        is_method = isinstance(function.parent, ir.Entry) and not function.preamble
        is_named_once = is_method and len(re.findall(word, function.program.uncommented)) == len(calls) + 1
        users = (facts.project.search_text(user) for user in facts.project.importers(path))
        is_closed = is_named_once and not any(re.search(word.encode(), text) for text in users)
        patch.doubt(not is_closed, "other callers may hand this function the pieces of a tool call", parameter)


def home_of(facts: Facts, place: ir.Node, origin: Origin) -> ir.Node:
    """The statement around the place that runs once for each stream. What is kept between events lives there."""
    ways = ways_to(facts, origin.node) if origin.evidence in (Evidence.CALL, Evidence.REQUEST) else {}
    requests = [call for calls in ways.values() for call in calls]
    function = function_of(place)
    if home := _home_beside(place, ways.get(function, [])):
        return home
    calls = (call for outer, calls in ways_to(facts, place).items() if outer is not function for call in calls)
    feeder = next((call for call in calls if _is_repeated(facts, call, requests)), None)
    if feeder:
        # A module's variable would be shared by all the streams that are open at once.
        own = [
            call for call in requests if call.enclosing(ir.Function) or (call is origin.node and len(facts.sends) == 1)
        ]
        home = _home_beside(place, own)
        require(home, "a tool call may be spread over several calls of this function", feeder)
        return present(home)
    loops = [node for node in (place, *place.ancestors()) if isinstance(node, ir.Loop)]
    own = [loop for loop in loops if loop.enclosing(ir.Function) is (function if function.parent else None)]
    require(own, NO_STREAM, place)
    return statement_of(own[-1])


def _home_beside(place: ir.Node, requests: list[ir.Node]) -> ir.Node | None:
    """In the function that makes one of the requests, if the place is written within that."""
    for request in (request for request in requests if request.program is place.program):
        common = fork(request, place).common
        if common.enclosing(ir.Function) is request.enclosing(ir.Function):
            return _statement_in(common, place) if isinstance(common, ir.Block) else statement_of(common)
    return None


def _is_repeated(facts: Facts, call: ir.Node, requests: list[ir.Node]) -> bool:
    """Whether the call may run more than once for one request: in a loop, in a callback, or as `forEach(f)`."""
    if not (isinstance(call, ir.Call) and objects(facts.ask.values(call.callee), Shape.DEFINITION)):
        return not any(map(call.contains, requests))
    repeats = (
        outer.body if isinstance(outer, ir.Loop) else outer
        for outer, child in climb(call, function_of(call))
        if isinstance(outer, ir.Function)
        or (isinstance(outer, ir.Loop) and not (outer.target and child is outer.source))
    )
    return any(not any(map(outer.contains, requests)) for outer in repeats)


def statement_of(node: ir.Node) -> ir.Node:
    return next(child for parent, child in climb(node) if is_body(parent) or isinstance(parent, ir.Definition))


def is_body(node: ir.Node) -> bool:
    """Not one of the blocks that only the IR has: for `with a as b:`, for `for (;;)`, or for `let a, b`."""
    return isinstance(node, ir.Block) and node.raw.kind() in BODIES


def _statement_in(block: ir.Node, node: ir.Node) -> ir.Node:
    """The outermost statement in the block that holds the node."""
    return [child for parent, child in climb(node, block.parent) if is_body(parent)][-1]


def round_of(node: ir.Node) -> ir.Node:
    """The nearest loop or function, or else the program."""
    return next(outer for outer in node.ancestors() if isinstance(outer, ir.Loop | ir.Function | ir.Program))


def rest_of_round(node: ir.Node) -> list[ir.Node]:
    """The statements that follow the node, up to the end of its loop or function."""
    blocks = (outer for outer, _ in climb(node, round_of(node)) if isinstance(outer, ir.Block) and is_body(outer))
    return [later for block in blocks for later in block.items if later.start >= node.end]


def is_carried_over(use: ir.Node) -> bool:
    """Whether it is a variable that its loop or function assigns only later, so it tells of an earlier event."""
    names = references(use) if isinstance(use, ir.Name) and not use.enclosing(ir.Comprehension) else []
    writes = [name for name in names if is_written(name) and round_of(use).contains(name)]
    return bool(writes) and writes[0].start > use.start
