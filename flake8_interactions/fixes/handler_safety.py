"""The uses of a stream's events that renaming preserves.

An event's name changes, a tool's delta has lost fields, and one step can hold what were several blocks of content.
So the name may only be tested, events and deltas only opened, and starts and stops acted on only for tools.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from flake8_interactions import schema
from flake8_interactions.fixes.absence import is_tested
from flake8_interactions.fixes.differences import NEW_CLASS, is_shown
from flake8_interactions.fixes.items import with_whole_items
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.fixes.uses import LOGGERS, call_taking, destinations, is_passed_to, string_made_of
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.handlers import handlers
from flake8_interactions.flow.questions.joiners import is_in_joiner
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.structure import ends_with, ways_to
from flake8_interactions.flow.questions.type_names import is_annotation
from flake8_interactions.flow.roles import RAW_ROLES, Form, Role
from flake8_interactions.flow.values import Api, Key, Origin, Shape, Spelling, Subject, objects, strings, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, function_of, is_written, references

BOUNDARY_EVENTS = (schema.START_EVENTS | schema.STOP_EVENTS) & schema.RENAMED_EVENTS.keys()
UNCHANGED_DELTAS = (*schema.CONTENT_TYPES, "thought_summary", "thought_signature")
INSPECTORS = LOGGERS | {"getattr", "hasattr", "isinstance"}
INCREMENT = re.compile(r"[\w.]+\s*(?:\+=\s*1|\+\+);?")
SEVERAL_BLOCKS = "one step can hold what were several blocks"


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


class Handler:
    """What some functions do with one stream's events. If it `is_joined`, a function call comes whole, as it did."""

    def __init__(self, patch: Patch, facts: Facts, event: Subject, functions: set[ir.Node], *, is_joined: bool) -> None:
        self._patch, self._facts, self._event, self._functions = patch, facts, event, functions
        self._delta, self._is_joined = event.child(Role.DELTA, "delta"), is_joined
        nodes = [read.node for part in (event, self._delta) for read in facts.reads_of[part]]
        nodes += [test.node for part in (event, self._delta) for test in facts.tests_of[part]]
        self._seen = {call for node in nodes for call in _calls_above(facts, node)}

    def weigh(self) -> None:
        self._weigh_fields()
        self._weigh_deltas()
        self._weigh_whole_events()
        self._weigh_classes()
        self._weigh_counters()
        lines = self._facts.once(_tests_of_lines)[self._event.origin]
        for test in *self._facts.tests_of[self._event], *lines:
            self._weigh_branches(test)
        # Without function tools no call comes, and code that takes every delta for text counts on that.
        takes_text = "text" in self._facts.fields_read(self._delta) and not self._facts.tests_of[self._delta]
        if not self._is_joined and (not takes_text or _may_call_functions(self._facts, self._event)):
            for action in self._actions_at_every_delta():
                self._doubt(action, "the handler acts on every delta, and a tool call now has several", action)

    def _doubt(self, condition: object, why: str, at: ir.Node | None) -> None:
        if condition and at and is_concern_of(self._facts, self._event, self._functions, at):
            self._patch.doubt(not is_in_joiner(self._facts, at), why, at)

    def _weigh_fields(self) -> None:
        facts, seen = self._facts, self._seen
        unchanged = (*UNCHANGED_DELTAS, *["function_call"] * self._is_joined)
        for read in facts.reads_of[self._event]:
            self._doubt(read.name == "index", f"the handler reads `index`, and {SEVERAL_BLOCKS}", read.token)
            if read.name == "event_type":
                for use in _uses_of_field(facts, read):
                    self._doubt(not _is_compared(use, seen), "the event's name, which changes, leaves the handler", use)
            elif read.name == "delta":
                for use in _uses_of_field(facts, read):
                    is_kept = _is_opened(use, seen) or _is_only(facts, use, unchanged)
                    self._doubt(not is_kept, "a whole delta leaves the handler, and a tool's delta has changed", use)
        for read in facts.reads_of[self._event.child(Role.INTERACTION, "interaction")]:
            is_failing = read.name == "outputs" and not is_guarded(read)
            self._doubt(is_failing, "the handler would run again, and fail on an event's `outputs`", read.token)

    def _weigh_deltas(self) -> None:
        for read in self._facts.reads_of[self._delta]:
            is_call = self._is_joined and read.receiver.only("function_call")
            if read.name == "type" and not is_call and not read.receiver.only(*UNCHANGED_DELTAS):
                for use in _uses_of_field(self._facts, read):
                    is_kept = _is_compared(use, self._seen)
                    self._doubt(not is_kept, "the delta's type, which may change, leaves the handler", use)
            is_lost = read.name == "signature" if is_call else read.name in schema.START_ONLY_FIELDS
            self._doubt(is_lost, f"a tool's delta no longer has `{read.name}`", read.token)

    def _weigh_whole_events(self) -> None:
        facts = self._facts
        reads = (read for read in facts.reads_of[self._event] if read.name == "event_type")
        receivers = (bare(receiver_of(read.written)) for read in reads)
        for name in {name.variable: name for name in receivers if isinstance(name, ir.Name)}.values():
            for use in (end for other in _reads_of(name) for end in destinations(facts, other, string_made_of)):
                is_kept = _is_opened(use, self._seen)
                self._doubt(not is_kept, "a whole event, whose name changes, leaves the handler", use)

    def _weigh_classes(self) -> None:
        reads = (read for read in self._facts.reads_of[self._event] if read.name == "delta")
        deltas = [read.written for read in reads if read.receiver.form is Form.SDK and is_python(read.token)]
        for node in with_whole_items(self._facts, deltas):
            self._doubt(is_shown(self._facts, node), NEW_CLASS, node)

    def _weigh_counters(self) -> None:
        for loop in dict.fromkeys(read.receiver.token for read in self._facts.reads_of[self._event]):
            for item in loop.body.items if isinstance(loop, ir.Loop) and isinstance(loop.body, ir.Block) else ():
                if isinstance(item, ir.If) and ends_with(item.then, ir.Continue):
                    break
                self._doubt(INCREMENT.fullmatch(item.text), f"every event is counted, and {SEVERAL_BLOCKS}", item)

    def _weigh_branches(self, test: Test) -> None:
        facts, event = self._facts, self._event
        is_counted = test.names and test.names <= schema.DELTA_EVENTS and "delta" not in facts.fields_read(event)
        self._doubt(is_counted, "deltas are only counted, and a tool call now has several", test.token)
        if not facts.names_tested(event) >= BOUNDARY_EVENTS:
            action = next((node for rest in _other_branches(test) for node in rest.walk() if _is_action(node)), None)
            self._doubt(action, f"the handler acts on every other event, and {SEVERAL_BLOCKS}", action)
        if test.names & BOUNDARY_EVENTS:
            action = _action_for_content(facts, test)
            self._doubt(action, f"the handler acts on starts or stops, and {SEVERAL_BLOCKS}", action)

    def _actions_at_every_delta(self) -> Iterator[ir.Node]:
        facts = self._facts
        reads = [read.written for read in facts.reads_of[self._delta]]
        parts = [rest for test in facts.tests_of[self._delta] for rest in _other_branches(test)]
        for test in (test for test in facts.tests_of[self._event] if test.names & schema.DELTA_EVENTS):
            parts += _unconditional(test, reads)
        nodes = (node for part in parts for node in part.walk(lambda _: False) if _is_reached(node, part))
        return (node for node in nodes if _is_action(node) and node not in self._seen)


def _tests_of_lines(facts: Facts) -> dict[Origin, list[Test]]:
    return grouped((test for test in facts.tests if test.tag.role in RAW_ROLES and test.names), lambda t: t.tag.origin)


def _is_reached(node: ir.Node, top: ir.Node) -> bool:
    """Whenever `top` runs."""
    return not any(isinstance(outer, ir.If | ir.Case | ir.Logical) for outer, _ in climb(node, top.parent))


def _may_call_functions(facts: Facts, event: Subject) -> bool:
    sends = (send for send in facts.sends if send.origin == event.origin)
    values = [value for send in sends for write in settings(facts, send, "tools") for value in value_of(write)]
    tools = [tool for listed in objects(values, Shape.LIST) for tool in objects(listed.stored(Key.ELEMENT))]
    is_unknown = len(objects(values, Shape.LIST)) < len(objects(values))
    return is_unknown or any("function" in (strings(tool.stored("type")) or ["function"]) for tool in tools)


def _unconditional(test: Test, reads: list[ir.Node]) -> list[ir.Node]:
    """The statements that a test for deltas leads to, up to the first that may leave or that sorts them."""
    choice = next((outer for outer, _ in climb(test.token) if isinstance(outer, ir.If | ir.Case | ir.Block)), None)
    if isinstance(choice, ir.If) and not any(map(choice.test.contains, reads)):
        siblings = choice.parent.items if isinstance(choice.parent, ir.Block) else ()
        branch = [item for item in siblings if item.start > choice.start] if _is_inverted(test.node) else [choice.then]
    else:
        is_plain = isinstance(choice, ir.Case) and not choice.guard and isinstance(choice.pattern, ir.Equals)
        branch = [choice.body] if is_plain and isinstance(choice, ir.Case) else []
    statements = [item for part in branch for item in (part.items if isinstance(part, ir.Block) else [part])]
    return [*takewhile(lambda item: not (isinstance(item, ir.If) and ends_with(item.then, ir.Exit)), statements)]


def _reads_of(name: ir.Name) -> list[ir.Name]:
    return [other for other in references(name) if not is_written(other) and not _is_in_type(other)]


def _is_in_type(node: ir.Node) -> bool:
    """Also the `event` of `event is ContentDelta`."""
    definition = node.enclosing(ir.Definition)
    return is_annotation(node) or bool(definition and definition.returns and definition.returns.contains(node))


def _calls_above(facts: Facts, node: ir.Node) -> list[ir.Node]:
    return [call for calls in ways_to(facts, node).values() for call in calls]


def _uses_of_field(facts: Facts, read: Read) -> list[ir.Node]:
    node = read.written
    if read.spelling is Spelling.PRESENCE or _is_in_type(node):
        return []
    if not isinstance(node, ir.Entry):
        return destinations(facts, node, string_made_of)
    target = node.value.target if isinstance(node.value, ir.Default) else node.value
    names = _reads_of(target) if isinstance(target, ir.Name) else []
    return [end for name in names for end in destinations(facts, name, string_made_of)]


def _is_given_to(use: ir.Node, seen: set[ir.Node]) -> bool:
    """To a call whose reads and tests of it are known."""
    user = use.parent
    call = user.parent.parent if isinstance(user, ir.Entry) and isinstance(user.parent, ir.Keywords) else None
    return (call or call_taking(use)) in seen or is_passed_to(use, INSPECTORS)


def _is_compared(name: ir.Node, seen: set[ir.Node]) -> bool:
    user = name.parent
    is_subject = isinstance(user, ir.Comparison | ir.Switch | ir.TypeOf) or _is_guard(name)
    is_row = type(user) is ir.Items and isinstance(user.parent, ir.Switch)
    is_prefixed = isinstance(user, ir.Attribute) and user.parent in seen
    is_looked_up = user is not None and user in seen and not is_written(user)
    return is_subject or is_row or is_prefixed or is_looked_up or _is_given_to(name, seen)


def _is_opened(value: ir.Node, seen: set[ir.Node]) -> bool:
    user = value.parent
    if isinstance(user, ir.Attribute):  # A method, such as `model_dump`, takes the whole.
        call = user.parent
        return not (isinstance(call, ir.Call) and call.callee is user) or user.name == "get"
    if isinstance(user, ir.Assign) and isinstance(user.target, ir.Record):
        return not any(isinstance(entry, ir.Spread) for entry in user.target.entries)
    is_looked_at = isinstance(user, ir.Index | ir.Comparison | ir.Switch | ir.TypeOf) or _is_guard(value)
    return is_looked_at or _is_given_to(value, seen)


def _is_guard(node: ir.Node) -> bool:
    return is_tested(node) or isinstance(node.parent, ir.Logical)


def _is_only(facts: Facts, delta: ir.Node, types: tuple[str, ...]) -> bool:
    values = [value for value in facts.ask.values(delta) if isinstance(value, Api)]
    tests = (test for value in values for test in facts.tests_of[value.subject] if test.names <= set(types))
    choices = [test.node for test in tests if test.names and isinstance(test.node.parent, ir.If)]
    is_chosen = _is_under(delta, [node for node in choices if not _is_inverted(node)])
    return is_chosen or (bool(values) and all(value.only(*types) for value in values))


def _action_for_content(facts: Facts, test: Test) -> ir.Node | None:
    """Something that is done at a start or a stop, with no test that it is a tool's or a thought's."""
    for_tools = [
        other.node
        for other in facts.tests_of[test.tested.subject.child(Role.OUTPUT, "content")]
        if other.names and other.names <= schema.MOVED_TYPES.keys() and not _is_inverted(other.node)
    ]
    branch: ir.Node | None = None
    for parent, _ in climb(test.token if test.node.contains(test.token) else test.node):
        if (
            isinstance(parent, ir.Logical)
            and parent.operator is ir.Operator.AND
            and any(map(parent.contains, for_tools))
        ):
            return None
        if isinstance(parent, ir.If | ir.Case | ir.Block):
            branch = parent.then if isinstance(parent, ir.If) else parent.body if isinstance(parent, ir.Case) else None
            break
    falls_through = isinstance(branch, ir.Block) and not branch.items and isinstance(branch.parent, ir.Case)
    if branch is None or falls_through or _is_inverted(test.node):
        return test.token
    return next((node for node in branch.walk() if _is_action(node) and not _is_under(node, for_tools)), None)


def _other_branches(test: Test) -> list[ir.Node]:
    """The last `else` after a test of the event's name, or the `default` beside it."""
    parent = next((parent for parent, _ in climb(test.node) if isinstance(parent, ir.If | ir.Switch | ir.Block)), None)
    if isinstance(parent, ir.Switch):
        return [case.body for case in parent.cases if case.pattern is None or type(case.pattern) in (ir.Name, ir.Node)]
    if isinstance(parent, ir.If) and _is_inverted(test.node):
        return [parent.then]
    rest: ir.Node | None = parent if isinstance(parent, ir.If) else None
    while isinstance(rest, ir.If):
        rest = rest.otherwise
        if isinstance(rest, ir.Block) and len(rest.items) == 1:
            rest = rest.items[0]
    return [rest] if rest else []


def _is_inverted(test: ir.Node) -> bool:
    is_unequal = isinstance(test, ir.Comparison) and test.operator in (ir.Operator.UNEQUAL, ir.Operator.NOT_IN)
    return is_unequal or isinstance(test.parent, ir.Not)


def _is_action(node: ir.Node) -> bool:
    if isinstance(node, ir.Assign):  # Not a name for a part of the event.
        is_alias = node.value is not None and any(key in node.value.text for key in ("content", "delta", "index"))
        return node.operator is not None or not (is_alias and isinstance(node.target, ir.Name))
    if isinstance(node, ir.Call):
        return node.name not in INSPECTORS and node.name != "get"
    if isinstance(node, ir.Return):
        return node.value is not None and not (isinstance(node.value, ir.Constant) and node.value.value is None)
    return isinstance(node, ir.Yield | ir.Raise)


def _is_under(node: ir.Node, tests: list[ir.Node]) -> bool:
    return any(
        isinstance(parent, ir.If) and child is parent.then and any(map(parent.test.contains, tests))
        for parent, child in climb(node)
    )
