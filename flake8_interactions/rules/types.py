"""GIA501: types and modules that the SDKs no longer have."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.type_names import Removal, removals
from flake8_interactions.rules.reports import Report, checks

REMOVED_TYPE = Rule(
    "GIA501",
    "removed-type",
    Severity.ERROR,
    Symptom.CRASH,
    "The SDK no longer has this type or module",
    f"Tool and thought classes end in `Step` now, stream events are `StepStart`, `StepDelta` and `StepStop`, and "
    f"Python's types are in `{schema.PYTHON_TYPES_MODULE}`.",
)


@checks(REMOVED_TYPE)
def removed_type(facts: Facts) -> Iterator[Report]:
    for removal in facts.once(removals):
        yield Report(removal.token, _message(removal), None, partial(fixes.types.migrate_types, facts, removal))


def _message(removal: Removal) -> str:
    if removal.successor is None:
        return f"`{removal.name}` was removed; use the public `genai.Client` and `{schema.PYTHON_TYPES_MODULE}`"
    if removal.is_module:
        return f"The module `{removal.name}` was removed; import from `{removal.successor}`"
    caveat = ", a union that only suits annotations" if removal.name in schema.UNION_SUCCESSORS else ""
    return f"`{removal.name}` was removed from the SDK; use `{removal.successor}`{caveat}"
