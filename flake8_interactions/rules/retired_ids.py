"""GIA601: models and agents that Google is reported to have shut down."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.destinations import goes_to_vertex
from flake8_interactions.flow.questions.ids import ids_sent
from flake8_interactions.rules.reports import Report, checks

RETIRED_ID = Rule(
    "GIA601",
    "retired-id",
    Severity.WARNING,
    Symptom.REJECTED,
    "This model or agent is reported to be shut down",
    "Name its successor, and check that the replies and the price still suit you.",
)


@checks(RETIRED_ID, *schema.RETIRED_IDS, common=schema.RETIRED_IDS)
def retired_id(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for name, literal in ids_sent(facts, send, schema.RETIRED_IDS):
            if goes_to_vertex(facts, send):
                continue
            # A test that hands an id to the project's code has a double in the service's place.
            if facts.ask.is_in_test(literal.node) and not facts.ask.is_in_test(send.node):
                continue
            day, successor = schema.RETIRED_IDS[name]
            fix = partial(fixes.successors.write_successor, literal.node, literal.value.replace(name, successor))
            message = f"`{name}` is reported to be shut down since {day}; use `{successor}`"
            yield Report(literal.node, message, send.origin, fix, is_sent=True)
