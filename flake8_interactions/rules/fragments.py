"""GIA205, GIA206 and GIA903: streamed JSON arrives in fragments that may be split anywhere."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, grouped
from flake8_interactions.flow.questions.buffers import carries_on_after_error, follows_each_growth
from flake8_interactions.flow.questions.handlers import expects_whole_call, looks_at_fragments
from flake8_interactions.flow.questions.joiners import gets_whole_arguments, gets_whole_calls
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api
from flake8_interactions.rules.events import TOOL_CALLS_EXAMPLE
from flake8_interactions.rules.reports import Report, checks

JSON_EXAMPLE = "streamed_json"

PARSE_PER_DELTA = Rule(
    "GIA205",
    "json-parsed-per-delta",
    Severity.ERROR,
    Symptom.CRASH,
    "JSON is parsed at each delta, but a delta may end anywhere",
    "Join the fragments, arguments per `event.index`, and parse once: at `step.stop` or after the loop.",
    examples=(TOOL_CALLS_EXAMPLE, JSON_EXAMPLE),
)
START_ARGUMENTS = Rule(
    "GIA206",
    "arguments-at-step-start",
    Severity.WARNING,
    Symptom.SILENT,
    "A function call's `arguments` are taken from `step.start`, where they are reported to be empty",
    "Join the `arguments_delta` fragments per `event.index`, and parse them at `step.stop`.",
    examples=(TOOL_CALLS_EXAMPLE,),
)
SHARED_BUFFER = Rule(
    "GIA903",
    "fragments-without-index",
    Severity.WARNING,
    Symptom.FRAGILE,
    "Argument fragments are joined in one buffer, which mixes parallel calls",
    "Keep one buffer for each `event.index`.",
    strict=True,
    examples=(TOOL_CALLS_EXAMPLE,),
)


@checks(PARSE_PER_DELTA, "loads(", "validate_json")
def parse_per_delta(facts: Facts) -> Iterator[Report]:
    growths = grouped(facts.growths, lambda growth: growth.buffer)
    for parse in facts.parses:
        if parse.text.role is Role.FRAGMENT:
            fragment, subject = parse.text, "One delta holds only a fragment of the JSON"
        else:
            early = [
                growth for growth in growths[parse.text.subject] if follows_each_growth(facts, growth.node, parse.node)
            ]
            if not early or carries_on_after_error(facts, parse.node):
                continue
            fragment, subject = early[0].fragment, "The buffer is parsed at every delta, while it is incomplete JSON"
        if _is_text(fragment):
            yield Report(
                parse.node,
                f"{subject}; join the text, and parse it after the stream",
                fragment.origin,
                None,
                JSON_EXAMPLE,
            )
        elif not _is_whole(facts, fragment):
            message = f"{subject}; join the fragments per `event.index`, and parse at `step.stop`"
            fix = partial(fixes.tool_calls.join_fragments, facts, fragment)
            yield Report(parse.node, message, fragment.origin, fix, TOOL_CALLS_EXAMPLE)


def _is_whole(facts: Facts, arguments: Api) -> bool:
    """Whether they have been joined on their way here, or are taken for those of a legacy delta, which is GIA204."""
    if gets_whole_arguments(facts, arguments) or gets_whole_calls(facts, arguments):
        return True
    return arguments.parent is not None and expects_whole_call(facts, arguments.parent)


def _is_text(fragment: Api) -> bool:
    return fragment.subject.key == "text"


@checks(START_ARGUMENTS, "step.start")
def start_arguments(facts: Facts) -> Iterator[Report]:
    reads = [read for read in facts.reads_named["arguments"] if read.receiver.role is Role.STEP]
    for read in reads:
        step, event = read.receiver, read.receiver.nearest(Role.EVENT)
        is_starting = event and step.subject.parent is event.subject and "function_call" in step.types
        if event and is_starting and not looks_at_fragments(facts, event):
            message = "A call's `arguments` may be empty at `step.start`; join its `arguments_delta` fragments"
            fix = partial(fixes.tool_calls.await_arguments, facts, step)
            yield Report(read.token, message, step.origin, fix, TOOL_CALLS_EXAMPLE)


@checks(SHARED_BUFFER, "arguments_delta")
def shared_buffer(facts: Facts) -> Iterator[Report]:
    for growth in facts.growths:
        fragment, event = growth.fragment, growth.fragment.nearest(Role.EVENT)
        is_arguments = fragment.parent is not None and fragment.parent.only(*schema.FRAGMENT_DELTAS)
        if event and fragment.token and is_arguments and "index" not in facts.fields_read(event.subject):
            message = "One buffer for all argument fragments mixes parallel calls; keep one for each `event.index`"
            yield Report(fragment.token, message, fragment.origin, None, TOOL_CALLS_EXAMPLE)
