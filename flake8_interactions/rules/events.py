"""GIA201 to GIA204: stream handlers that wait for names or fields that never come."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Read, Test
from flake8_interactions.flow.questions.handlers import handlers
from flake8_interactions.flow.values import Shape, objects
from flake8_interactions.rules.reports import Report, checks

TOOL_CALLS_EXAMPLE = "streamed_tool_calls"

LEGACY_EVENT = Rule(
    "GIA201",
    "legacy-event-name",
    Severity.ERROR,
    Symptom.SILENT,
    "This stream event was renamed, so the test never holds",
    "The names are now " + ", ".join(f"`{new}` for `{old}`" for old, new in schema.RENAMED_EVENTS.items()) + ".",
)
MISTAUGHT_STREAM = Rule(
    "GIA202",
    "mistaught-stream-name",
    Severity.ERROR,
    Symptom.SILENT,
    "Migration articles teach this name, but no current SDK has it",
    "An event has `event_type`, not `type`. Argument deltas have the type `arguments_delta` and the field "
    "`arguments`. A failure has the status `failed`.",
)
START_CONTENT = Rule(
    "GIA203",
    "start-event-content",
    Severity.ERROR,
    Symptom.CRASH,
    "A start event has `step`, not `content`",
    "Read `event.step`. Tool calls and thoughts keep their `type`; text and media start as a `model_output` step.",
)
LEGACY_DELTA = Rule(
    "GIA204",
    "legacy-delta-type",
    Severity.ERROR,
    Symptom.SILENT,
    "No delta has this type any more, so the test never holds",
    "`text_annotation` is now `text_annotation_delta`. A function call's `id` and `name` come on `step.start`, and its "
    "arguments as `arguments_delta` fragments, to be joined per `event.index` and parsed at `step.stop`.",
    examples=(TOOL_CALLS_EXAMPLE,),
)


def _in_handler(facts: Facts, fact: Read | Test, message: str, example: str | None = None) -> Report:
    """A fault that is fixed together with the rest of its handler."""
    source = (fact.receiver if isinstance(fact, Read) else fact.tag).origin
    return Report(fact.token, message, source, partial(fixes.handlers.migrate_handler, facts, fact.token), example)


@checks(LEGACY_EVENT, "content.", "interaction.", in_readers=["event_type"])
def legacy_event(facts: Facts) -> Iterator[Report]:
    for test in facts.once(handlers).event_names:
        old, new = (
            ", ".join(f"`{name}`" for name in sorted(names))
            for names in (test.names, map(schema.RENAMED_EVENTS.__getitem__, test.names))
        )
        message = f"No event is called {old} any more, so this never matches; use {new}"
        yield _in_handler(facts, test, message)


@checks(MISTAUGHT_STREAM, ".delta", '"step.', "'step.", 'arguments"', "arguments'", '== "error"', "== 'error'")
def mistaught_stream(facts: Facts) -> Iterator[Report]:
    found = facts.once(handlers)
    for read in found.type_reads:
        message = "An event has no `type`, whatever migration articles say; read `event_type`"
        yield _in_handler(facts, read, message)
    for read in found.fragment_reads:
        message = "A delta has no `partial_arguments`; read `arguments`"
        yield _in_handler(facts, read, message)
    for test in found.mistaught_names:
        message = "No delta has the type `arguments`, so this never matches; use `arguments_delta`"
        yield _in_handler(facts, test, message)
    statuses = [test for test in facts.tests if test.tag.subject.key == "status"]
    takes_failure = {test.tag.origin for test in statuses if "failed" in test.names or not test.names}
    working = {test.token for test in statuses if test.tag.origin in takes_failure}
    for test in statuses:
        if test.written != "error" or test.token in working:
            continue
        reads = facts.reads_at[test.tag.token] if test.tag.token else []
        if not any(objects(facts.ask.receivers(read), Shape.RECORD) for read in reads):  # It may be the program's own.
            yield Report(
                test.token, "No status is called `error`, so a failure goes unseen; test for `failed`", test.tag.origin
            )


@checks(START_CONTENT, "step.start")
def start_content(facts: Facts) -> Iterator[Report]:
    for read in facts.once(handlers).content_reads:
        message = "A start event has no `content`; read `step`, where text and media start as a `model_output`"
        yield _in_handler(facts, read, message)


@checks(LEGACY_DELTA, *schema.RENAMED_DELTAS)
def legacy_delta(facts: Facts) -> Iterator[Report]:
    for test in facts.once(handlers).delta_names:
        if "function_call" in test.names:
            message = (
                "No delta has the type `function_call`, so tool calls are lost; take `id` and `name` from "
                "`step.start`, and join the `arguments_delta` fragments"
            )
            yield _in_handler(facts, test, message, TOOL_CALLS_EXAMPLE)
        else:
            message = "No delta has the type `text_annotation`, so this never matches; use `text_annotation_delta`"
            yield _in_handler(facts, test, message)
