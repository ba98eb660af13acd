"""The fix of a stream handler, which changes as a whole or not at all."""

from flake8_interactions import schema
from flake8_interactions.findings import Fix
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.fixes.renames import rename_read
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.handlers import MISTAUGHT_DELTAS, handlers
from flake8_interactions.flow.questions.receivers import has_other_receivers
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Api, Subject
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, references

NEW_NAMES = schema.RENAMED_EVENTS | schema.RENAMED_DELTAS | MISTAUGHT_DELTAS | {"content.": "step.", "content": "step"}
NEW_FIELDS = {"type": "event_type", "content": "step", schema.MISTAUGHT_FRAGMENT_FIELD: "arguments"}
BOUNDARY_EVENTS = (schema.START_EVENTS | schema.STOP_EVENTS) & schema.RENAMED_EVENTS.keys()


def migrate_handler(facts: Facts, token: ir.Node) -> Fix | None:
    return facts.once(_joint_fixes).of(token)


def _joint_fixes(facts: Facts) -> JointFixes:
    found = facts.once(handlers)
    tests = found.event_names + found.delta_names + found.mistaught_names
    faults: list[Read | Test] = [*tests, *found.type_reads, *found.fragment_reads, *found.content_reads]
    faults_at = grouped(faults, lambda fact: fact.token)
    return JointFixes(
        "Migrate the stream handler",
        ((fact.token, [*_value(fact).lineage()][-1].subject) for fact in faults),
        lambda patch, tokens: _rewrite(patch, facts, [fact for token in tokens for fact in faults_at[token]]),
    )


def _value(fact: Read | Test) -> Api:
    return fact.receiver if isinstance(fact, Read) else fact.tested


def _rewrite(patch: Patch, facts: Facts, faults: list[Read | Test]) -> None:
    events = {event.subject for fact in faults if (event := _value(fact).nearest(Role.EVENT))}
    is_legacy = any(isinstance(fact, Test) and fact.names <= schema.RENAMED_EVENTS.keys() for fact in faults)
    require(not (is_legacy and any(needs_more_than_renaming(facts, event) for event in events)))
    patch.doubt(is_legacy and any(_sorts_media_by_index(facts, event) for event in events))
    patch.doubt(any(_value(fact).origin.evidence is Evidence.SHAPE for fact in faults))  # They may be its own events.
    patch.is_divisible = True  # Each file that takes the stream has a handler of its own.
    patch.needs_sdk = any(_value(fact).form is Form.SDK for fact in faults)
    for fact in faults:
        if isinstance(fact, Test):
            _rename_test(patch, facts, fact)
        else:
            rename_read(patch, facts, fact, NEW_FIELDS[fact.name])
            patch.doubt(
                fact.name == "content"
                and not _wants_tools_only(facts, fact.receiver.subject.child(Role.OUTPUT, "content"))
            )


def needs_more_than_renaming(facts: Facts, event: Subject) -> bool:
    """Whether the handler takes a function call, or a tool's id, from a delta; or `outputs` from an event."""
    delta = event.child(Role.DELTA, "delta")
    names = facts.names_tested(delta)
    if schema.ARGUMENTS_DELTA not in names:
        whole_calls = [
            read
            for read in facts.reads_of[delta]
            if read.name in ("name", "arguments") and "function_call" in read.receiver.types
        ]
        if "function_call" in names or (whole_calls and schema.MISTAUGHT_DELTA not in names):
            return True
    partial = facts.fields_read(event.child(Role.INTERACTION, "interaction"))
    return bool(facts.fields_read(delta) & schema.START_ONLY_FIELDS) or (
        "outputs" in partial and "steps" not in partial
    )


def _sorts_media_by_index(facts: Facts, event: Subject) -> bool:
    """A text and an image had an index each. Now they can be in one step."""
    media = facts.names_tested(event.child(Role.DELTA, "delta")) & (schema.CONTENT_TYPES - {"text"})
    return bool(media) and "index" in facts.fields_read(event)


def _rename_test(patch: Patch, facts: Facts, test: Test) -> None:
    old = test.written or ""
    require(old in NEW_NAMES and old != "function_call" and old in test.token.text)
    start = test.token.start + test.token.text.rindex(old)
    entry = test.token.parent
    require(not (isinstance(entry, ir.Entry) and entry.value and entry.value.start == test.token.start))
    patch.splice(test.token, start, start + len(old), NEW_NAMES[old])
    patch.doubt(test.tag.token and test.tag.token in facts.reads_at and has_other_receivers(facts, test.tag.token))
    patch.doubt(not test.node.contains(test.token) and _has_other_uses(facts, test.token))
    patch.doubt(test.names & BOUNDARY_EVENTS and _counts(test))


def _has_other_uses(facts: Facts, token: ir.Node) -> bool:
    """A constant may also be sent, or stored. One that is only ever tested against can change."""
    for parent, child in climb(token):
        if isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Name):
            names = [name for name in references(parent.target) if name is not parent.target]
            tests = [test.node for test in facts.tests_at[token]]
            return not names or not all(any(test.contains(name) for test in tests) for name in names)
        if isinstance(parent, ir.Class | ir.Block) or (isinstance(parent, ir.Entry) and parent.value is child):
            break
    return True


def _counts(test: Test) -> bool:
    """Whether it counts or collects starts or stops. One step can now hold what were several blocks."""
    holder = next(
        (parent for parent, _ in climb(test.token) if isinstance(parent, ir.If | ir.Case | ir.Entry | ir.Function)),
        None,
    )
    if isinstance(holder, ir.Function):
        return True  # events.filter((event) => event.event_type === "content.stop")
    branch = holder.then if isinstance(holder, ir.If) else holder.body if isinstance(holder, ir.Case) else holder
    if (
        isinstance(holder, ir.If)
        and isinstance(holder.test, ir.Logical)
        and any(name in holder.test.text for name in schema.MOVED_TYPES)
    ):
        return False
    for node in branch.walk() if branch else ():
        is_tally = isinstance(node, ir.Collect) or (isinstance(node, ir.Assign) and node.operator is not None)
        if is_tally or (isinstance(node, ir.Call) and node.name in ("append", "push")):
            tests = (parent.test.text for parent, _ in climb(node, holder) if isinstance(parent, ir.If))
            if not any(name in text for text in tests for name in schema.MOVED_TYPES):
                return True
    return False


def _wants_tools_only(facts: Facts, item: Subject) -> bool:
    """Tool calls and thoughts start as they did, but for the arguments. Content now starts as a `model_output`."""
    tests = facts.tests_of[item]
    tested = {test.tag.token for test in tests}
    for read in facts.reads_of[item]:
        is_narrowed = read.receiver.only(*schema.MOVED_TYPES) and read.name not in ("arguments", "signature")
        if not is_narrowed and read.token not in tested:
            return False
    return bool(tests) and all(test.names and test.names <= schema.MOVED_TYPES.keys() for test in tests)
