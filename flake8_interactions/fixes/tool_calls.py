"""The fix of a handler that needs a tool call in one piece: its events go through a joiner on their way in."""

import re

from flake8_interactions.fixes.arrivals import NO_EVENT, arrivals, home_of, may_be_no_event, weigh_callers
from flake8_interactions.fixes.event_loops import loop_over_joined
from flake8_interactions.fixes.joiner import CALL_EVENT, Joiner, Source, Whole, joiner_name
from flake8_interactions.fixes.patches import Patch, fixing, present, require
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.handlers import expects_whole_call
from flake8_interactions.flow.roles import RAW_ROLES, Form, Role
from flake8_interactions.flow.values import Api, Key, Value, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, climb, references

CALL_EVENTS = frozenset({"step.start", "step.delta", "step.stop"})
# The SDK's types for what may be a call's delta: its event, or with the group the delta itself.
WITH_DELTAS = re.compile(r"""[\w.]*\b(?:InteractionSSEEvent|ContentDelta|StepDelta)(\[["']delta["']\])?""")
UNAFFECTED_TYPES = re.compile(r"any|unknown|[\w.]*(?:Event|Start|Stop|Update|FunctionCall\w*|Delta\.\w+)")
FILTERED = "some events are left out before this place, and a tool call now needs its start and its stop"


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
    tokens = dict.fromkeys(present(part.token) for part in parts)
    reads = [read for token in tokens for read in facts.reads_at[token] if read.receiver.role is Role.EVENT]
    require(reads, "a tool call now comes in several events, and this code gets only a delta")
    first, event, found = reads[0].token, reads[0].receiver, arrivals(facts, reads)
    for test in (test for test in facts.tests if test.tag.role in RAW_ROLES and test.tag.origin == event.origin):
        require(
            not test.names, "events are told apart before they are parsed, and a tool call now has several", test.token
        )
    for parameter in found.parameters:
        weigh_callers(patch, facts, parameter)
    for read in (read for read in facts.reads_of[event.subject] if read.name == "event_id"):
        patch.doubt(why="a stream that is resumed within a tool call would lose the call", at=read.token)
    widens = False
    for place in found.places:
        is_here = place.snippet.page.path == first.snippet.page.path
        require(is_here, "the tool calls must be put together where the stream is read, in another file", place)
        widens |= _join_at(patch, facts, place, event, whole)
    if widens:
        _widen_types(patch, facts, event, first)
    patch.is_divisible = False
    patch.needs_sdk |= event.form is Form.SDK


def _join_at(patch: Patch, facts: Facts, place: ir.Node, event: Api, whole: Whole) -> bool:
    """Whether the events now have a wider type."""
    style, given = patch.style(place), _given_at(place)
    values = _elements(facts, given) if isinstance(place, ir.Loop) else facts.ask.values(given)
    events = [value for value in values if isinstance(value, Api) and value.role is Role.EVENT]
    is_stream = isinstance(place, ir.Loop) and _is_stream(facts, given)
    require(all(value.types >= CALL_EVENTS for value in events), FILTERED, place)
    forms = {value.form is Form.SDK for value in events} or {event.form is Form.SDK}
    require(len(forms) == 1 or not style.python, "some of these events are dicts, and some are not", place)
    is_sdk = True in forms
    is_own_type = any(not re.search(r"SSEEvent|^any$", node.text) for node in annotations_of(given))
    widens = style.typed and is_sdk and whole is Whole.CALL_DELTA and not is_own_type
    joiner = Joiner(whole, Source.ONE_EVENT, style.python and _reads_dicts(facts, event, is_sdk), widens)
    home = place if is_stream else home_of(facts, place, event.origin)
    if isinstance(place, ir.Loop) and not _repeats_within(place, home):
        is_async = re.match(r"async\b|for\s+await\b", place.text) or _is_async_clause(place)
        joiner = joiner._replace(source=Source.ASYNC_ITERABLE if is_async else Source.ITERABLE)
        patch.wrap(given, f"{joiner_name(patch, _first_use(facts, place), joiner)}(", ")")
        patch.doubt(may_be_no_event(values), NO_EVENT, given)
        _weigh_second_loop(patch, place, given)
    else:
        require(_repeats_within(place, home), "no loop over the events is in sight", place)
        loop_over_joined(patch, facts, place, home, joiner_name(patch, _first_use(facts, place), joiner))
    return widens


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


def _elements(facts: Facts, node: ir.Node) -> list[Value]:
    return [element for listed in objects(facts.ask.values(node)) for element in listed.stored(Key.ELEMENT)]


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
    return min([place, *tokens], key=lambda node: (node.location.cell or 0, node.start))


def _weigh_second_loop(patch: Patch, loop: ir.Loop, source: ir.Node) -> None:
    """A joiner that is left early keeps what it has taken from the stream."""
    names = references(source) if isinstance(source, ir.Name) else []
    later = next((name for name in names if name.start > loop.end and isinstance(name.parent, ir.Loop)), None)
    is_left = any(isinstance(node, ir.Break) for node in loop.body.walk())
    patch.doubt(later and is_left, "a second loop goes on with the stream, and may miss a parallel call", later)


def _widen_types(patch: Patch, facts: Facts, event: Api, first: ir.Node) -> None:
    reads: list[Read] = facts.reads_of[event.subject] + facts.reads_of[event.subject.child(Role.DELTA, "delta")]
    for read in reads:
        value = read.written if isinstance(read.written, ir.Entry) else receiver_of(read.written)
        for annotation in annotations_of(value):
            wide = WITH_DELTAS.fullmatch(annotation.text)
            if wide and annotation.program is first.program:
                patch.insert(annotation, annotation.end, f" | {CALL_EVENT}{wide[1] or ''}")
            else:
                is_cast = isinstance(annotation.parent, ir.Cast)
                is_fine = not wide and (is_cast or UNAFFECTED_TYPES.fullmatch(annotation.text))
                patch.doubt(not is_fine, "this type may not allow for a delta with a whole call", annotation)
