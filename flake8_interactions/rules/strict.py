"""GIA901 and GIA902: code that works, but that a finished migration would not keep."""

from collections.abc import Iterator

from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.handlers import handlers
from flake8_interactions.flow.questions.legacy import outputs_reads
from flake8_interactions.flow.questions.requests import is_from_agent
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.rules.fields import removed_field_reads
from flake8_interactions.rules.reports import Report, checks

DEAD_FALLBACK = Rule(
    "GIA901",
    "dead-fallback",
    Severity.WARNING,
    Symptom.FRAGILE,
    "This fallback for the legacy schema can no longer run",
    "Delete it, and keep the code for the current schema.",
    strict=True,
)
AGENT_OUTPUT_TEXT = Rule(
    "GIA902",
    "agent-output-text",
    Severity.WARNING,
    Symptom.SILENT,
    "`output_text` of an agent's result drops the text before an image or a tool step",
    "Join the text items in the `content` of every `model_output` step.",
    strict=True,
)


@checks(DEAD_FALLBACK)
def dead_fallback(facts: Facts) -> Iterator[Report]:
    reads = facts.once(outputs_reads).fallbacks + facts.once(removed_field_reads)[1]
    for fact in *reads, *facts.once(handlers).fallbacks:
        name, value = (fact.name, fact.receiver) if isinstance(fact, Read) else (min(fact.names), fact.tag)
        yield Report(fact.token, f"The service no longer sends `{name}`; delete this fallback", value.origin)


@checks(AGENT_OUTPUT_TEXT, "output_text")
def agent_output_text(facts: Facts) -> Iterator[Report]:
    for read in facts.reads_named["output_text"]:
        result = read.receiver
        if (
            result.role is Role.INTERACTION
            and result.form is not Form.REST
            and not result.parent
            and is_from_agent(facts, result.origin)
        ):
            message = "`output_text` drops an agent's text before an image or tool step; join all the text"
            yield Report(read.token, message, result.origin)
