"""What stream handlers test for and read, sorted into the broken and the working fallbacks."""

from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Read, Test
from flake8_interactions.flow.questions.fallbacks import is_dormant, split_reads, split_tests
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.joiners import gets_whole_calls
from flake8_interactions.flow.questions.structure import in_one_handler
from flake8_interactions.flow.roles import ANY_TYPE, FIELDS, RAW_ROLES, Evidence, Form, Role
from flake8_interactions.flow.values import Api
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of

MISTAUGHT_DELTAS = {schema.MISTAUGHT_DELTA: schema.ARGUMENTS_DELTA}
# A handler that tests for Anthropic's or OpenAI's events alone is not given ours. Over HTTP, any provider's may be.
RIVAL_EVENTS = ("content_block_", "message_", "response.")


class Handlers(NamedTuple):
    event_names: list[Test]
    delta_names: list[Test]
    mistaught_names: list[Test]
    type_reads: list[Read]
    fragment_reads: list[Read]
    content_reads: list[Read]
    fallbacks: list[Read | Test]


def handlers(facts: Facts) -> Handlers:
    def tests(roles: frozenset[Role] | set[Role], renamed: dict[str, str]) -> tuple[list[Test], list[Test]]:
        found = [
            t for t in facts.tests if t.tested.role in roles and t.written and t.names and t.names <= renamed.keys()
        ]
        # `(event.step ?? event.delta).type === "function_call"` holds for the step.
        found = [t for t in found if all(other.tested.role is not Role.STEP for other in facts.tests_at[t.token])]
        found = [test for test in found if test.written != "function_call" or not _is_among_tools(facts, test)]
        found = [test for test in found if "function_call" not in test.names or not is_for_joined_calls(facts, test)]
        broken, fallbacks = split_tests(facts, found, renamed)
        deltas = [test for test in broken if test.tested.role is Role.DELTA]
        dormant = {test.token for test in deltas if is_dormant(facts, test.tested)}
        return [t for t in broken if t.token not in dormant], fallbacks + [t for t in broken if t.token in dormant]

    def reads(role: Role, name: str, successor: str) -> tuple[list[Read], list[Read]]:
        found = [read for read in facts.reads_named[name] if read.receiver.role is role and _is_meant(facts, read)]
        broken, fallbacks = split_reads(facts, found, {successor})
        working = {
            read.token for read in broken if is_dormant(facts, read.receiver) or _is_extra(facts, read, successor)
        }
        return [r for r in broken if r.token not in working], fallbacks + [r for r in broken if r.token in working]

    events, deltas = tests(RAW_ROLES | {Role.EVENT}, schema.RENAMED_EVENTS), tests({Role.DELTA}, schema.RENAMED_DELTAS)
    contents = reads(Role.EVENT, "content", "step")
    return Handlers(
        events[0],
        deltas[0],
        tests({Role.DELTA}, MISTAUGHT_DELTAS)[0],
        reads(Role.EVENT, "type", "event_type")[0],
        reads(Role.DELTA, schema.MISTAUGHT_FRAGMENT_FIELD, "arguments")[0],
        contents[0],
        [*events[1], *deltas[1], *contents[1]],
    )


def is_for_joined_calls(facts: Facts, use: Read | Test) -> bool:
    """An annotation stands for the deltas that come there in fact."""
    value = use.receiver if isinstance(use, Read) else use.tag
    twins = [read.receiver for read in facts.reads_at[use.token]] + [test.tag for test in facts.tests_at[use.token]]
    return any(gets_whole_calls(facts, twin) for twin in (twins if value.origin.evidence is Evidence.TYPE else [value]))


def _is_among_tools(facts: Facts, test: Test) -> bool:
    """In a list of the kinds of tool, of which the others still come as deltas."""
    others = (other for other in facts.tests_in[test.node] if other.token.parent is test.token.parent)
    return any(
        other.names & schema.MOVED_TYPES.keys() - {"function_call", "function_result", "thought"} for other in others
    )


def _is_meant(facts: Facts, read: Read) -> bool:
    """Only a start event ever had `content`, and code that is handed steps as well is right to read a `type`."""
    if read.name == "type":
        tests = [test for test in facts.tests_of[read.receiver.subject] if test.tag.token is read.token]
        names = {name for test in tests for name in test.names}
        telling = names - {"error"}
        if any(name.startswith(RIVAL_EVENTS) for name in telling) and telling.isdisjoint(schema.EVENT_NAMES):
            return False
        if read.receiver.form is Form.REST and telling and telling.isdisjoint(ANY_TYPE):
            return False
        if read.receiver.form is Form.REST and not names and not _is_beside_event_field(facts, read):
            return False  # The body of an error answers the same request.
        roles = {other.receiver.role for other in facts.reads_at[read.token]}
        return not is_guarded(read) or roles.isdisjoint((Role.STEP, Role.OUTPUT, Role.CONTENT, Role.DELTA))
    return read.name != "content" or read.receiver.only(*schema.START_EVENTS)


def _is_beside_event_field(facts: Facts, read: Read) -> bool:
    fields = FIELDS[Role.EVENT].keys() - {"type", "status"}
    others = (other for other in facts.reads_of[read.receiver.subject] if other.name in fields)
    return any(function_of(other.written) is function_of(read.written) for other in others)


def _is_extra(facts: Facts, read: Read, successor: str) -> bool:
    """A guarded read does no harm in a handler that also reads the right field, for the same events."""
    rights = [
        other
        for other in facts.reads_of[read.receiver.subject]
        if other.name == successor and in_one_handler(facts, read.written, other.written)
    ]
    if read.name == "type" and any(test.tag.token is read.token for test in facts.tests_of[read.receiver.subject]):
        by_right_field = {
            n for t in facts.tests_of[read.receiver.subject] if t.tag.subject.key == successor for n in t.names
        }
        by_type = {n for t in facts.tests_of[read.receiver.subject] if t.tag.token is read.token for n in t.names}
        return is_guarded(read) and by_type <= by_right_field and bool(rights)
    return bool(rights) and is_guarded(read) and (read.name != "type" or isinstance(read.node.parent, ir.Logical))


def looks_at_fragments(facts: Facts, event: Api) -> bool:
    """Whether the handler of this event takes argument deltas, or hands them to code that we cannot see."""
    delta = event.subject.child(Role.DELTA, "delta")
    if event.subject in facts.escaped or delta in facts.escaped:
        return True
    names = {*schema.FRAGMENT_DELTAS, schema.MISTAUGHT_FRAGMENT_FIELD}
    if names & (facts.names_tested(delta) | facts.fields_read(delta)):
        return True
    # A handler that tells events apart by class may not be known to get one and the same event in each branch.
    readers = facts.once(_fragment_readers)
    return any(read.token.enclosing(ir.Function) in readers for read in facts.reads_of[event.subject])


def _fragment_readers(facts: Facts) -> set[ir.Function | None]:
    return {
        read.token.enclosing(ir.Function)
        for read in facts.reads_named["arguments"]
        if read.receiver.role is Role.DELTA and schema.ARGUMENTS_DELTA in read.receiver.types
    }


def expects_whole_call(facts: Facts, delta: Api) -> bool:
    """Whether the code looks for the legacy delta that held a whole call, and never for fragments."""
    names = facts.names_tested(delta.subject)
    return "function_call" in names and not names & schema.FRAGMENT_DELTAS
