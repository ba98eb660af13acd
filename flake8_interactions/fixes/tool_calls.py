"""The fix of a handler that needs a tool call in one piece: its events go through a joiner on their way in."""

import re

from flake8_interactions.fixes.arrivals import NO_EVENT, NO_STREAM, arrivals, home_of, may_be_no_event, weigh_callers
from flake8_interactions.fixes.event_loops import loop_over_joined
from flake8_interactions.fixes.event_types import has_own_type, widen_types
from flake8_interactions.fixes.join_safety import (
    FILTERED,
    require_one_reader,
    weigh_order,
    weigh_second_loop,
    weigh_stream,
)
from flake8_interactions.fixes.joiner import Joiner, Source, Whole, joiner_name
from flake8_interactions.fixes.patches import Patch, fixing, present, require
from flake8_interactions.fixes.renames import weigh_receivers
from flake8_interactions.fixes.variables import earliest
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.handlers import expects_whole_call
from flake8_interactions.flow.questions.type_names import is_annotation
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.flow.values import Api, Key, Value, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb

CALL_EVENTS = frozenset({"step.start", "step.delta", "step.stop"})


@fixing("Join the call's fragments")
def join_fragments(patch: Patch, facts: Facts, fragment: Api) -> None:
    patch.doubt(why="the code now runs once for each call, when its step stops, and not for each fragment")
    join_calls(patch, facts, [present(fragment.nearest(Role.DELTA))], Whole.ARGUMENTS_DELTA)


@fixing("Wait for the call's arguments")
def await_arguments(patch: Patch, facts: Facts, step: Api) -> None:
    patch.doubt(why="the handler now gets a call's start only when its step stops")
    event = present(step.parent)
    delta = event._replace(subject=event.subject.child(Role.DELTA, "delta"))
    require(not expects_whole_call(facts, delta), "the handler's test for a `function_call` delta comes first")
    join_calls(patch, facts, [step], Whole.START)


def join_calls(patch: Patch, facts: Facts, parts: list[Api], whole: Whole) -> None:
    """The parts are the deltas or steps in which the call is looked for."""
    tokens = dict.fromkeys(part.token for part in parts if part.token)
    reads = [read for token in tokens for read in facts.reads_at[token] if read.receiver.role is Role.EVENT]
    reads = [read for read in reads if not (is_annotation(read.node) or read.node.enclosing(ir.TypeAlias))]
    require(reads, "a tool call now comes in several events, and this code gets only a delta")
    event, found = reads[0].receiver, arrivals(facts, reads)
    require(not found.ends, NO_STREAM, next(iter(found.ends), None))
    for read in reads:
        weigh_receivers(patch, facts, read.token)
    for parameter in found.parameters:
        weigh_callers(patch, facts, parameter)
    for subject in dict.fromkeys(read.receiver.subject for read in reads):
        weigh_stream(patch, facts, subject, found.places)
    for place in found.places:
        is_here = any(place.snippet.page.path == read.token.snippet.page.path for read in reads)
        require(is_here, "the tool calls must be put together where the stream is read, in another file", place)
        _join_at(patch, facts, place, event, whole)
    patch.is_divisible = False
    patch.needs_sdk |= event.form is Form.SDK


def _join_at(patch: Patch, facts: Facts, place: ir.Node, event: Api, whole: Whole) -> None:
    style, given, values = patch.style(place), _given_at(place), _values_at(facts, place)
    require(all(value.types >= CALL_EVENTS for value in values if isinstance(value, Api)), FILTERED, place)
    forms = {value.form is Form.SDK for value in values if isinstance(value, Api)} or {event.form is Form.SDK}
    require(len(forms) == 1 or not style.python, "some of these events are dicts, and some are not", place)
    is_by_sdk_types = style.typed and True in forms and not has_own_type(facts, event.subject, place, given)
    widens = is_by_sdk_types and whole is Whole.CALL_DELTA
    if widens:
        widen_types(patch, facts, event.subject, place.program)
    joiner = Joiner(whole, Source.ONE_EVENT, style.python and _reads_dicts(facts, event, True in forms), widens)
    home = place if isinstance(place, ir.Loop) and _is_stream(facts, given) else home_of(facts, place, event.origin)
    if isinstance(place, ir.Loop):
        weigh_order(patch, facts, given)
    if isinstance(place, ir.Loop) and not _repeats_within(place, home):
        require(not (style.python and may_be_no_event(values)), NO_EVENT, given)
        is_async = re.match(r"async\b|for\s+await\b", place.text) or _is_async_clause(place)
        joiner = joiner._replace(source=Source.ASYNC_ITERABLE if is_async else Source.ITERABLE)
        patch.wrap(given, f"{joiner_name(patch, _first_use(facts, place), joiner)}(", ")")
        weigh_second_loop(patch, place, given)
    else:
        require(_repeats_within(place, home), NO_STREAM, place)
        require_one_reader(place, given)
        name = joiner_name(patch, _first_use(facts, place), joiner)
        loop_over_joined(patch, facts, place, home, name, may_be_no_event(values))


def _values_at(facts: Facts, place: ir.Node) -> list[Value]:
    values = facts.ask.values(_given_at(place))
    if isinstance(place, ir.Loop):
        values = [element for listed in objects(values) for element in listed.stored(Key.ELEMENT)]
    return [value for value in values if not isinstance(value, Api) or value.role is Role.EVENT]


def _given_at(place: ir.Node) -> ir.Node:
    match place:
        case ir.Loop(source=ir.Call(callee=ir.Name(name="enumerate"), arguments=[source, *_])):
            return source
        case ir.Loop(target=target, source=source):
            require(not isinstance(target, ir.Items), "the loop takes more than the events", place)
            return present(source)
        case ir.Name(parent=ir.Assign(value=value)):
            return present(value)
    return place


def _is_stream(facts: Facts, node: ir.Node) -> bool:
    return any(isinstance(value, Api) and value.role is Role.STREAM for value in facts.ask.values(node))


def _reads_dicts(facts: Facts, event: Api, is_sdk: bool) -> bool:
    """The handler's own reads say so, unless they go through a getter helper."""
    reads = [read for read in facts.reads_of[event.subject] if (read.receiver.form is Form.SDK) == is_sdk]
    nodes = [read.node for read in reads if read.written is read.node]
    has_attributes = any(
        isinstance(node, ir.Attribute) or (isinstance(node, ir.Call) and node.name == "getattr") for node in nodes
    )
    require(is_sdk or not has_attributes, "the events are objects of the project's own class")
    return not is_sdk or any(isinstance(node, ir.Index) or node.text.count(".get(") for node in nodes)


def _repeats_within(place: ir.Node, home: ir.Node) -> bool:
    return any(isinstance(outer, ir.Loop | ir.Function) for outer, _ in climb(place, home.parent))


def _is_async_clause(loop: ir.Loop) -> bool:
    return loop.snippet.code[: present(loop.target).start].split()[-2:] == ["async", "for"]


def _first_use(facts: Facts, place: ir.Node) -> ir.Node:
    """The helper goes above the file's first handler, whichever fix adds it."""
    reads = (read for read in facts.reads if read.receiver.role is Role.EVENT)
    tokens = [read.token for read in reads if read.token.program.scope is place.program.scope]
    return earliest([place, *tokens])
