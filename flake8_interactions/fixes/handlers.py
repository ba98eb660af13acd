"""The fix of a stream handler, which changes as a whole or not at all."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial

from flake8_interactions import schema
from flake8_interactions.findings import Fix, Reason
from flake8_interactions.fixes.event_types import rename_declared, rename_member
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.handler_safety import handler_of, is_concern_of, stream_of
from flake8_interactions.fixes.joiner import Whole
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.fixes.renames import rename_read, weigh_receivers
from flake8_interactions.fixes.tool_calls import join_calls
from flake8_interactions.fixes.upgrades import weigh_results
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.handlers import MISTAUGHT_DELTAS, handlers, is_for_joined_calls
from flake8_interactions.flow.questions.joiners import joiners
from flake8_interactions.flow.roles import ANY_TYPE, RAW_ROLES, Evidence, Form, Role
from flake8_interactions.flow.values import Api, Subject
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of, references

NEW_NAMES = schema.RENAMED_EVENTS | schema.RENAMED_DELTAS | MISTAUGHT_DELTAS | {"content.": "step.", "content": "step"}
NEW_FIELDS = {"type": "event_type", "content": "step", schema.MISTAUGHT_FRAGMENT_FIELD: "arguments"}
STARTS_AS_STEP = "text and media now start as a `model_output` step"


def migrate_handler(facts: Facts, token: ir.Node) -> Fix | Reason:
    return facts.once(_joint_fixes).of(token)


def _joint_fixes(facts: Facts) -> JointFixes:
    found = facts.once(handlers)
    tests = found.event_names + found.delta_names + found.mistaught_names
    faults: list[Read | Test] = [*tests, *found.type_reads, *found.fragment_reads, *found.content_reads]
    faults_at = grouped(faults, lambda fact: fact.token)

    def rewrite(patch: Patch, tokens: list[ir.Node], *, may_join: bool = False) -> None:
        _rewrite(patch, facts, [fact for token in tokens for fact in faults_at[token]], may_join=may_join)

    links = ((fact.token, key) for fact in faults for key in _links(facts, fact))
    return JointFixes("Migrate the stream handler", links, rewrite, partial(rewrite, may_join=True), keeps_idiom=True)


def _links(facts: Facts, fact: Read | Test) -> Iterator[Hashable]:
    """One joiner serves all the handlers of a stream that want whole calls, so those change together."""
    event = _value(fact).nearest(Role.EVENT) or [*_value(fact).lineage()][-1]
    handler = handler_of(facts, event.subject, fact.node)
    yield event.origin, handler or function_of(fact.node)
    if whole_call_deltas(facts, event.subject, {handler or function_of(fact.node)}):
        yield event.subject


def _value(fact: Read | Test) -> Api:
    return fact.receiver if isinstance(fact, Read) else fact.tested


def _rewrite(patch: Patch, facts: Facts, faults: list[Read | Test], *, may_join: bool) -> None:
    """With `may_join`, calls are joined also for a handler that never asks for one, but acts on its delta."""
    is_guessed = any(_value(fact).origin.evidence is Evidence.SHAPE for fact in faults)
    patch.doubt(is_guessed, "only their names show that the events are the API's, and not the program's own")
    patch.is_divisible = True  # Each file that takes the stream has a handler of its own.
    patch.needs_sdk = any(_value(fact).form is Form.SDK for fact in faults)
    weigh_results(patch, facts, faults[0].token.program)
    calls = [fact.tested for fact in faults if isinstance(fact, Test) and "function_call" in fact.names]
    is_legacy = any(isinstance(fact, Test) and fact.names <= schema.RENAMED_EVENTS.keys() for fact in faults)
    actions: list[ir.Node] = []
    for event, functions in _functions_by_event(facts, faults).items() if is_legacy or calls else ():
        stream, deltas = stream_of(facts, event), whole_call_deltas(facts, event, functions)
        is_joined = bool(deltas) or event in facts.once(joiners).whole_calls
        takes_fragments = facts.names_tested(event.child(Role.DELTA, "delta")) & schema.FRAGMENT_DELTAS
        action = None if is_joined or takes_fragments else stream.action_at_calls(functions)
        stream.weigh(patch, functions, is_joined=is_joined or bool(action))
        actions += filter(None, [action])
        if action and may_join:
            patch.title = "Migrate the stream handler, and join its tool calls"
            deltas = [test.tag for test in facts.tests_of[event] if function_of(test.node) in functions]
        calls += deltas
    for token in {fact.token.program: fact.token for fact in faults}.values() if is_legacy else ():
        rename_declared(patch, facts, token)
    if calls:
        join_calls(patch, facts, calls, Whole.CALL_DELTA)
    _rename(patch, facts, faults)
    for action in () if may_join else actions:
        patch.doubt(why="the handler acts on every delta, and a tool call now has several", at=action)


def _functions_by_event(facts: Facts, faults: list[Read | Test]) -> dict[Subject, set[ir.Node]]:
    """A test of a raw `event:` line is about the events that are parsed from that stream."""
    found: dict[Subject, set[ir.Node]] = defaultdict(set)
    for fact in faults:
        value = _value(fact)
        reads = facts.reads if value.role in RAW_ROLES else ()
        for other in value, *(read.receiver for read in reads if read.receiver.origin == value.origin):
            if event := other.nearest(Role.EVENT):
                found[event.subject].add(handler_of(facts, event.subject, fact.node) or function_of(fact.node))
    return found


def _rename(patch: Patch, facts: Facts, faults: list[Read | Test]) -> None:
    for fact in faults:
        if isinstance(fact, Read):
            rename_read(patch, facts, fact, NEW_FIELDS[fact.name])
            rename_member(patch, facts, fact, NEW_FIELDS[fact.name])
            tests = (test for test in facts.tests_of[fact.receiver.subject] if test.tag.token is fact.token)
            for test in tests if fact.name == "type" else ():
                is_of_a_delta = test.names and test.names <= ANY_TYPE - schema.EVENT_NAMES
                patch.doubt(is_of_a_delta, "this is no event's name, so a delta's `type` may be meant", test.token)
            item = fact.receiver.subject.child(Role.OUTPUT, "content")
            if fact.name == "content" and not _wants_tools_only(facts, item):
                patch.doubt(why=STARTS_AS_STEP, at=fact.token)
                _retest_start(patch, facts, item)
        elif "function_call" not in fact.names:
            _rename_test(patch, facts, fact)


def _retest_start(patch: Patch, facts: Facts, item: Subject) -> None:
    """A start no longer tells text from media, and has none of their fields."""
    for read in facts.reads_of[item]:
        require(read.name not in schema.CONTENT_FIELDS, STARTS_AS_STEP, read.token)
    for test in (test for test in facts.tests_of[item] if test.names & schema.CONTENT_TYPES):
        is_own = test.node.contains(test.token) and all(
            other.tested.subject.key == item.key for other in facts.tests_at[test.token]
        )
        require(test.names == {"text"} and is_own, STARTS_AS_STEP, test.token)
        patch.rename(test.token, "model_output")


def whole_call_deltas(facts: Facts, event: Subject, functions: set[ir.Node] | None = None) -> list[Api]:
    """The deltas in which the handlers look for a whole call: by its type, or by its fields."""
    delta = event.child(Role.DELTA, "delta")
    if facts.names_tested(delta) & schema.FRAGMENT_DELTAS:
        return []
    uses: list[Read | Test] = [test for test in facts.tests_of[delta] if "function_call" in test.names]
    uses += [
        read
        for read in facts.reads_of[delta]
        if read.name in ("name", "arguments") and "function_call" in read.receiver.types
    ]
    uses = [use for use in uses if not is_for_joined_calls(facts, use)]
    return [_value(use) for use in uses if functions is None or is_concern_of(facts, event, functions, use.node)]


def _rename_test(patch: Patch, facts: Facts, test: Test) -> None:
    old = test.written or ""
    require(old in NEW_NAMES and old in test.token.text)
    start = test.token.start + test.token.text.rindex(old)
    entry = test.token.parent
    require(not (isinstance(entry, ir.Entry) and entry.value and entry.value.start == test.token.start))
    patch.splice(test.token, start, start + len(old), NEW_NAMES[old])
    if test.tag.token and facts.reads_at[test.tag.token]:
        weigh_receivers(patch, facts, test.tag.token)
    is_shared = not test.node.contains(test.token) and _has_other_uses(facts, test.token)
    patch.doubt(is_shared, "the constant may have other uses than this test", test.token)


def _has_other_uses(facts: Facts, token: ir.Node) -> bool:
    """A constant may also be sent, or stored. One that is only ever tested against can change."""
    for parent, child in climb(token):
        if isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Name):
            names = [name for name in references(parent.target) if name is not parent.target]
            tests = [test.node for test in facts.tests_at[token]]
            if parent.annotation and not re.search(r"\bstr(?:ing)?\b|^Final$", parent.annotation.text):
                return True  # Its type may list the old names.
            return not names or not all(any(test.contains(name) for test in tests) for name in names)
        if isinstance(parent, ir.Class | ir.Block) or (isinstance(parent, ir.Entry) and parent.value is child):
            break
    return True


def _wants_tools_only(facts: Facts, item: Subject) -> bool:
    """Tool calls and thoughts start as they did, but for the arguments. Content now starts as a `model_output`."""
    tests = facts.tests_of[item]
    tested = {test.tag.token for test in tests}
    for read in facts.reads_of[item]:
        is_narrowed = read.receiver.only(*schema.MOVED_TYPES) and read.name not in ("arguments", "signature")
        if not is_narrowed and read.token not in tested:
            return False
    return bool(tests) and all(test.names and test.names <= schema.MOVED_TYPES.keys() for test in tests)
