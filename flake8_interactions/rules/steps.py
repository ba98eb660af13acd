"""GIA102, GIA103 and GIA104: code that reads `steps` as if they were the old, flat list."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import phrase
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.fallbacks import is_dormant
from flake8_interactions.flow.questions.guards import has_alternative, is_guarded, is_tentative
from flake8_interactions.flow.questions.legacy import content_reads_from_steps, content_tests_of_steps
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.flow.values import Api, Each, Spelling
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir

STEP_BY_POSITION = Rule(
    "GIA102",
    "step-by-position",
    Severity.WARNING,
    Symptom.FRAGILE,
    "A step picked by position may be a thought, a tool call or the prompt",
    "Read `output_text` (not on a REST body), or check that the step's `type` is `model_output` before using it.",
)
STEP_AS_CONTENT = Rule(
    "GIA103",
    "step-as-content",
    Severity.ERROR,
    Symptom.SILENT,
    "Steps and their content are confused",
    "Text and media are items in the `content` list of a `model_output` step. Tool calls and thoughts are steps.",
)
UNTESTED_CONTENT = Rule(
    "GIA104",
    "content-of-every-step",
    Severity.WARNING,
    Symptom.FRAGILE,
    "`content` is read from every step, whatever its type",
    "Keep only the steps whose `type` is `model_output`: a thought has no `content`, and `get` also returns "
    "the prompt.",
)


@checks(STEP_BY_POSITION, "steps", in_readers=[".steps"])
def step_by_position(facts: Facts) -> Iterator[Report]:
    steps = [pick for pick in facts.picks if pick.element.role is Role.STEP]
    checked = {pick.token for pick in steps if facts.tests_of[pick.element.subject]}
    for pick in steps:
        if pick.token not in checked and facts.fields_read(pick.element.subject) != {"type"}:
            advice = (
                "check its `type` first"
                if pick.element.form is Form.REST
                else "read `output_text`, or check its `type`"
            )
            message = f"A step picked by position is fragile: it may be a thought, a tool step or the prompt; {advice}"
            yield Report(pick.token, message, pick.element.origin, partial(fixes.steps.use_output_text, pick.element))


@checks(STEP_AS_CONTENT, "steps")
def step_as_content(facts: Facts) -> Iterator[Report]:
    for read in facts.once(content_reads_from_steps):
        message = f"A step has no `{read.name}`; read it from the items in the `content` of a `model_output` step"
        is_picked = isinstance(read.receiver.subject.key, int)
        fix = (
            partial(fixes.steps.use_output_text, read.receiver)
            if is_picked
            else partial(fixes.steps.flatten_steps, facts, read.receiver)
        )
        yield Report(read.token, message, read.receiver.origin, fix)
    for test in facts.once(content_tests_of_steps):
        message = (
            f"No step has the type `{min(test.names)}`; test the items in the `content` of each `model_output` step"
        )
        yield Report(test.token, message, test.tag.origin, partial(fixes.steps.flatten_steps, facts, test.tested))
    yield from _list_as_item(facts)
    yield from _content_as_step(facts)


def _list_as_item(facts: Facts) -> Iterator[Report]:
    """`step.content.text`, unless it is a guarded try beside a loop over the list."""
    opened = {read.receiver.subject.parent for read in facts.reads if read.receiver.role is Role.CONTENT}
    for name in sorted(schema.CONTENT_FIELDS):
        for read in facts.reads_named[name]:
            listed = read.receiver
            if listed.role is Role.CONTENTS and not (listed.subject in opened and _is_tried(read)):
                message = f"A step's `content` is a list, which has no `{name}`; read it from the list's items"
                yield Report(read.token, message, listed.origin, partial(fixes.renames.index_first_item, read))


def _is_tried(read: Read) -> bool:
    """Whether the code has another way for when the read finds nothing."""
    node = read.node
    return is_guarded(read) and bool(
        read.guards or read.spelling is Spelling.PRESENCE or fixes.absence.is_tested(node) or has_alternative(node)
    )


def _content_as_step(facts: Facts) -> Iterator[Report]:
    for test in facts.tests:
        item = test.tested
        if item.role is not Role.CONTENT or not test.names or not test.names <= schema.STEP_TYPES:
            continue
        step = item.nearest(Role.STEP)
        is_fallback = step is not None and test.names <= facts.names_tested(step.subject)
        # Among names that the API never had, it is one guess of several.
        is_guess = any(
            not other.names & (schema.STEP_TYPES | schema.CONTENT_TYPES) for other in facts.tests_in[test.node]
        )
        if (
            not is_fallback
            and not is_guess
            and all(other.tested.role is Role.CONTENT for other in facts.tests_at[test.token])
        ):
            message = f"`{min(test.names)}` is a type of step, never of an item in `content`; test the step's `type`"
            yield Report(test.token, message, item.origin)


@checks(UNTESTED_CONTENT, "steps")
def untested_content(facts: Facts) -> Iterator[Report]:
    for read in facts.reads_named["content"]:
        step = read.receiver
        if not _is_every_step(facts, step) or is_dormant(facts, step):
            continue
        test = phrase(read.token, 'step.type == "model_output"')
        if not any(is_guarded(other) for other in facts.reads_of[step.subject] if other.name == "content"):
            message = f"A thought or a tool step has no `content`; test `{test}` first"
        elif step.origin.is_fetched and isinstance(step.subject.key, Each) and step.subject.key.from_start:
            message = f"After `get`, the first step's `content` is the prompt; test `{test}` first"
        else:
            continue
        yield Report(read.token, message, step.origin, partial(fixes.steps.keep_model_output, step))


def _is_every_step(facts: Facts, step: Api) -> bool:
    is_each = step.role is Role.STEP and isinstance(step.subject.key, Each)
    is_vetted = step.subject in facts.escaped or step.subject.child(Role.TAG, "type") in facts.escaped
    # A converter tells the turns of a history from its steps.
    is_vetted |= any(read.name == "role" and is_tentative(read) for read in facts.reads_of[step.subject])
    # An index that is no loop's may have been found by a test of the type.
    is_found = isinstance(step.token, ir.Index) and any(
        test.tested.subject.parent is step.subject.parent for test in facts.tests
    )
    return is_each and not facts.tests_of[step.subject] and not is_vetted and not is_found
