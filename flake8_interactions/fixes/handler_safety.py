"""The uses of a stream's events that renaming preserves.

An event's name changes, a tool's delta has lost fields, and one step can hold what were several blocks of content.
So the name may only be tested, events and deltas only opened, and nothing done at the start or the stop of content.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.fixes.absence import is_operand_or_test
from flake8_interactions.fixes.arrivals import arrivals, is_carried_over, round_of
from flake8_interactions.fixes.differences import NEW_CLASS, is_shown
from flake8_interactions.fixes.dry_run import CALL, START, STOP, TEXT, DryRun, Sample
from flake8_interactions.fixes.items import with_whole_items
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.fixes.upgrades import NEW_STATUSES, narrow_statuses
from flake8_interactions.fixes.uses import call_taking, destinations, is_passed_to, string_made_of
from flake8_interactions.fixes.variables import is_field_taken, reads_of, receiver_of
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.handlers import handlers
from flake8_interactions.flow.questions.joiners import is_in_joiner
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.questions.type_names import is_annotation
from flake8_interactions.flow.roles import RAW_ROLES, Form, Role
from flake8_interactions.flow.values import Api, Origin, Spelling, Subject
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, function_of, is_written, measured, only_value

CHANGED_DELTAS = frozenset({*schema.MOVED_TYPES, *schema.RENAMED_DELTAS}) - {"thought"}
INSPECTORS = frozenset({"getattr", "hasattr", "isinstance"})
EMPTY_TABLE = re.compile(r"\{\}|dict\(\)|new Map(?:<.*>)?\(\)", re.DOTALL)
SEVERAL_BLOCKS = "one step can hold what were several blocks"
CARRIED_OVER = f"an event is remembered until the next, and {SEVERAL_BLOCKS}"


def handler_of(facts: Facts, event: Subject, node: ir.Node) -> ir.Node | None:
    """The nearest function, the node's own or a caller, that tests these events for a legacy name."""
    functions = facts.once(_handlers_by_event)[event]
    return next((function for function in ways_to(facts, node) if function in functions), None)


def _handlers_by_event(facts: Facts) -> dict[Subject, set[ir.Node]]:
    found: dict[Subject, set[ir.Node]] = defaultdict(set)
    for test in facts.once(handlers).event_names:
        found[test.tested.subject].add(function_of(test.node))
    return found


def is_concern_of(facts: Facts, event: Subject, functions: set[ir.Node], node: ir.Node) -> bool:
    """What another handler does keeps that one's findings. What none does concerns them all, or nothing would show."""
    nearest = handler_of(facts, event, node)
    return nearest is None or nearest in functions


class Trouble(NamedTuple):
    node: ir.Node
    why: str = ""
    old_name: str = ""  # Written in the node's place, it ends the trouble.


def stream_of(facts: Facts, event: Subject) -> "Stream":
    return facts.once(_streams)(event)


def _streams(facts: Facts) -> Callable[[Subject], "Stream"]:
    return cache(partial(Stream, facts))


class Stream:
    """What is done with one stream's events. It is worked out once, however many handlers share them."""

    def __init__(self, facts: Facts, event: Subject) -> None:
        self._facts, self._event = facts, event
        self._dry_run, self._troubles = cache(self._follow), cache(self._find_troubles)
        self._found: list[Trouble] = []
        self._delta = event.child(Role.DELTA, "delta")
        self._lines = facts.once(_tests_of_lines)[event.origin]
        nodes = [read.node for part in (event, self._delta) for read in facts.reads_of[part]]
        nodes += [test.node for part in (event, self._delta) for test in facts.tests_of[part]]
        self._seen = {call for node in nodes for calls in ways_to(facts, node).values() for call in calls}
        self._arrivals = arrivals(facts, [read for read in facts.reads_of[event] if not _is_in_type(read.node)])
        indexes = (read for read in facts.reads_of[event] if read.name == "index")
        self._indexes = [use for read in indexes for use in _uses_of_field(facts, read)]
        self._pending = set(filter(_asks_new_table, filter(None, map(_lookup_by, self._indexes))))

    def action_at_calls(self, functions: set[ir.Node]) -> ir.Node | None:
        """What they did once for a call's delta, and would do for each fragment."""
        return next((node for node in self._dry_run(CALL).actions if self._is_concern(functions, node)), None)

    def weigh(self, patch: Patch, functions: set[ir.Node], *, is_joined: bool) -> None:
        """If it `is_joined`, a function call comes whole, as it did."""
        for node, why, old_name in self._troubles(is_joined):
            if self._is_concern(functions, node):
                patch.doubt(why, why, node)
                if old_name:
                    patch.replace(node, patch.style(node).string(old_name))

    def _find_troubles(self, is_joined: bool) -> list[Trouble]:
        self._found = []
        self._weigh_names()
        self._weigh_deltas(CHANGED_DELTAS - {"function_call"} if is_joined else CHANGED_DELTAS)
        self._weigh_whole_events()
        self._weigh_boundaries()
        return self._found

    def _is_concern(self, functions: set[ir.Node], node: ir.Node) -> bool:
        return is_concern_of(self._facts, self._event, functions, node) and not is_in_joiner(self._facts, node)

    def _doubt(self, condition: object, why: str, at: ir.Node) -> None:
        if condition:
            self._found.append(Trouble(at, why))

    def _follow(self, sample: Sample) -> DryRun:
        run = DryRun(self._facts, sample, self._pending if sample in (START, TEXT, STOP) else set())
        for place in *self._arrivals.places, *self._arrivals.ends, *(test.node for test in self._lines):
            run.follow(place)
        return run

    def _weigh_boundaries(self) -> None:
        """A step has one start and one stop. What is also settled at the deltas between is settled as it was."""
        at_text = self._dry_run(TEXT)
        for run in map(self._dry_run, (START, STOP)):
            for action in *run.actions, *(each.node for each in run.settlements if not at_text.settles(each)):
                self._doubt(True, f"the handler acts on starts or stops, and {SEVERAL_BLOCKS}", action)
        for place in self._arrivals.places:
            for count in _counts_of(place) if isinstance(place, ir.Loop) else _counts_before(place):
                self._doubt(True, f"every event is counted, and {SEVERAL_BLOCKS}", count)
        for use in self._indexes:
            is_of_content = any(self._dry_run(sample).reaches(use) for sample in (START, TEXT, STOP))
            lookup = _lookup_by(use)
            is_array = isinstance(lookup, ir.Index) and isinstance(only_value(lookup.receiver), ir.Items)
            is_kept = lookup in self._pending if is_of_content else lookup and not is_array
            self._doubt(not is_kept, f"the handler reads `index`, and {SEVERAL_BLOCKS}", use)

    def _weigh_names(self) -> None:
        facts = self._facts
        tested = {test.tag.token for test in facts.tests_of[self._event]}
        for read in (read for read in facts.reads_of[self._event] if read.name == "event_type"):
            names = {name for twin in facts.reads_at[read.token] for name in twin.receiver.types}
            is_one = len(names) == 1 and read.token not in tested and isinstance(read.written, ir.Attribute | ir.Index)
            for use in _uses_of_field(facts, read):
                self._doubt(is_carried_over(use), CARRIED_OVER, use)
                if _is_compared(use, self._seen):
                    continue
                self._doubt(not is_one, "the event's name, which changes, leaves the handler", use)
                if is_one and names <= schema.RENAMED_EVENTS.keys():  # Whoever gets it goes on getting the old one.
                    self._found.append(Trouble(read.written, old_name=min(names)))
        interaction = self._event.child(Role.INTERACTION, "interaction")
        for use in narrow_statuses(facts, self._event) + narrow_statuses(facts, interaction):
            self._doubt(True, NEW_STATUSES, use)
        for read in facts.reads_of[interaction]:
            is_failing = read.name == "outputs" and not is_guarded(read)
            self._doubt(is_failing, "the handler would run again, and fail on an event's `outputs`", read.token)

    def _weigh_deltas(self, changed: frozenset[str]) -> None:
        facts = self._facts
        run = self._dry_run(Sample("content.delta", Role.DELTA, changed, None))

        def may_have_changed(use: ir.Node, types: frozenset[str]) -> bool:
            loops = [p for p in self._arrivals.places if isinstance(p, ir.Loop) and function_of(p) is function_of(use)]
            is_kept_for_later = bool(loops) and not any(loop.contains(use) for loop in loops)
            return not changed.isdisjoint(types) and (is_kept_for_later or run.reaches(use))

        deltas = [read for read in facts.reads_of[self._event] if read.name == "delta"]
        for use in (use for read in deltas for use in _uses_of_field(facts, read) if not _is_opened(use, self._seen)):
            types = frozenset().union(*(value.types for value in facts.ask.values(use) if isinstance(value, Api)))
            is_changed = may_have_changed(use, types or changed)
            self._doubt(is_changed, "a whole delta leaves the handler, and a tool's delta has changed", use)
        for read in facts.reads_of[self._delta]:
            for use in _uses_of_field(facts, read) if read.name == "type" else ():
                is_changed = may_have_changed(use, read.receiver.types) and not _is_compared(use, self._seen)
                self._doubt(is_changed, "the delta's type, which may change, leaves the handler", use)
            is_call = "function_call" not in changed and read.receiver.only("function_call")
            is_lost = read.name == "signature" if is_call else read.name in schema.START_ONLY_FIELDS
            self._doubt(is_lost, f"a tool's delta no longer has `{read.name}`", read.token)
        classed = [read.written for read in deltas if read.receiver.form is Form.SDK and is_python(read.token)]
        for node in with_whole_items(facts, classed):
            self._doubt(is_shown(node), NEW_CLASS, node)

    def _weigh_whole_events(self) -> None:
        facts = self._facts
        reads = (read for read in facts.reads_of[self._event] if read.name == "event_type")
        receivers = (bare(receiver_of(read.written)) for read in reads)
        for name in {name.variable: name for name in receivers if isinstance(name, ir.Name)}.values():
            for use in (
                end
                for other in reads_of(name)
                if not _is_in_type(other)
                for end in destinations(facts, other, string_made_of)
            ):
                self._doubt(is_carried_over(use), CARRIED_OVER, use)
                is_kept = _is_opened(use, self._seen)
                self._doubt(not is_kept, "a whole event, whose name changes, leaves the handler", use)


def _lookup_by(key: ir.Node) -> ir.Node | None:
    """`table[key]`, `table.get(key)`, `key in table` and the like."""
    match user := key.parent:
        case ir.Index(key=own) | ir.Comparison(operator=ir.Operator.IN, left=own):
            return user if own is key else None
        case ir.Call(name="get" | "has" | "set" | "setdefault" | "pop" | "delete", arguments=[own, *_]):
            return user if own is key else None
    return None


def _asks_new_table(lookup: ir.Node) -> bool:
    """If only tool calls are ever put in it, the index of content finds nothing there."""
    table = lookup.callee if isinstance(lookup, ir.Call) else lookup
    made = only_value(receiver_of(table))
    is_asking = lookup.name in ("get", "has") and len(lookup.arguments) == 1 if isinstance(lookup, ir.Call) else True
    return is_asking and not is_written(lookup) and made is not None and EMPTY_TABLE.fullmatch(made.text) is not None


def _counts_of(loop: ir.Loop) -> list[ir.Node]:
    """The `n` of `for n, event in enumerate(events)`, `len(events)`, and `islice(events, 9)`."""
    if isinstance(loop.source, ir.Call) and loop.source.name in ("islice", "slice", "take", "zip"):
        return [loop.source]
    counter = loop.target.items[0] if isinstance(loop.target, ir.Items) else None
    lists = reads_of(loop.source) if isinstance(loop.source, ir.Name) else []
    is_numbered = isinstance(loop.source, ir.Call) and loop.source.name in ("enumerate", "entries")
    numbers = reads_of(counter) if is_numbered else []
    return [*numbers, *(name for name in lists if name.parent and measured(name.parent))]


def _counts_before(place: ir.Node) -> list[ir.Node]:
    """The dry run starts where a line is parsed, and the line may have been counted by then."""
    earlier = (node for node in round_of(place).walk() if isinstance(node, ir.Assign) and node.start < place.start)
    return [node for node in earlier if node.text.endswith(("+= 1", "++"))]


def _tests_of_lines(facts: Facts) -> dict[Origin, list[Test]]:
    return grouped((test for test in facts.tests if test.tag.role in RAW_ROLES and test.names), lambda t: t.tag.origin)


def _is_in_type(node: ir.Node) -> bool:
    """Also the `event` of `event is ContentDelta`."""
    definition = node.enclosing(ir.Definition)
    return is_annotation(node) or bool(definition and definition.returns and definition.returns.contains(node))


def _uses_of_field(facts: Facts, read: Read) -> list[ir.Node]:
    node = read.written
    if read.spelling is Spelling.PRESENCE or _is_in_type(node):
        return []
    if not isinstance(node, ir.Entry):
        return destinations(facts, node, string_made_of)
    target = node.value.target if isinstance(node.value, ir.Default) else node.value
    return [end for name in reads_of(target) for end in destinations(facts, name, string_made_of)]


def _is_given_to(use: ir.Node, seen: set[ir.Node]) -> bool:
    """To a call whose reads and tests of it are known."""
    user = use.parent
    call = user.parent.parent if isinstance(user, ir.Entry) and isinstance(user.parent, ir.Keywords) else None
    return (call or call_taking(use)) in seen or is_passed_to(use, INSPECTORS)


def _is_compared(name: ir.Node, seen: set[ir.Node]) -> bool:
    user = name.parent
    is_subject = isinstance(user, ir.Comparison | ir.Switch | ir.TypeOf) or is_operand_or_test(name)
    is_row = type(user) is ir.Items and isinstance(user.parent, ir.Switch)
    is_prefixed = isinstance(user, ir.Attribute) and user.parent in seen
    is_looked_up = user is not None and user in seen and not is_written(user)
    return is_subject or is_row or is_prefixed or is_looked_up or _is_given_to(name, seen)


def _is_opened(value: ir.Node, seen: set[ir.Node]) -> bool:
    user = value.parent
    if isinstance(user, ir.Attribute | ir.Index):
        return is_field_taken(value)
    if isinstance(user, ir.Assign) and isinstance(user.target, ir.Record):
        return not any(isinstance(entry, ir.Spread) for entry in user.target.entries)
    is_looked_at = isinstance(user, ir.Comparison | ir.Switch | ir.TypeOf) or is_operand_or_test(value)
    return is_looked_at or _is_given_to(value, seen)
