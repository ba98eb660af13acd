"""GIA601: models and agents that Google is reported to have shut down."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.destinations import goes_to_vertex, named_ids
from flake8_interactions.flow.values import Literal
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir

RETIRED_ID = Rule(
    "GIA601",
    "retired-id",
    Severity.WARNING,
    Symptom.REJECTED,
    "This model or agent is reported to be shut down",
    "Name its successor, and check that the replies and the price still suit you.",
)


@checks(RETIRED_ID, *schema.RETIRED_IDS)
def retired_id(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        ids = named_ids(facts, send)
        for literal in ids:
            name = literal.value.rpartition("/")[2]  # "models/gemini-2.0-flash"
            if name not in schema.RETIRED_IDS or _is_replaced(literal, ids) or goes_to_vertex(facts, send):
                continue
            # A test that hands an id to the project's code has a double in the service's place.
            if facts.ask.is_in_test(literal.node) and not facts.ask.is_in_test(send.node):
                continue
            day, successor = schema.RETIRED_IDS[name]
            fix = partial(fixes.successors.write_successor, literal.node, literal.value.replace(name, successor))
            message = f"`{name}` is reported to be shut down since {day}; use `{successor}`"
            yield Report(literal.node, message, send.origin, fix, is_sent=True)


def _is_replaced(literal: Literal, ids: list[Literal]) -> bool:
    """`ALIASES.get(model, model)`, where the table gives another id for this one."""
    entries = (other.node.parent for other in ids if other.value != literal.value)
    return any(isinstance(entry, ir.Entry) and entry.name == literal.value for entry in entries)
