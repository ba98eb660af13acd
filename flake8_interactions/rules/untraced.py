"""GIA002: a legacy name on a value that could not be traced."""

from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.untraced import is_harmless, partly_traced
from flake8_interactions.rules.reports import Report, checks

UNTRACED = Rule(
    "GIA002",
    "untraced-legacy-name",
    Severity.WARNING,
    Symptom.UNCHECKED,
    "A legacy name is used on a value that could not be traced",
    "Find out where the value comes from. If it is of the Interactions API, migrate the code, or annotate the value "
    "with the SDK's type to get the full finding and its fix. If it is not, add a `noqa` comment.",
)


@checks(UNTRACED, "outputs", *schema.RENAMED_EVENTS)
def untraced(facts: Facts) -> Iterator[Report]:
    for use in *(use for use in facts.untraced if not is_harmless(facts, use)), *partly_traced(facts):
        if successor := schema.RENAMED_EVENTS.get(use.name):
            message = f"If this tests an event of the Interactions API, `{use.name}` is now `{successor}`"
        else:
            message = "If this is read from an interaction, `outputs` was removed for `output_text` and `steps`"
        yield Report(use.token, f"{message}; the value could not be traced, so check it by hand")
