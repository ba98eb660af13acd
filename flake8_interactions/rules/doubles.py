"""GIA504: a test double that still answers in the legacy schema."""

from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.heap import Instance, Thing
from flake8_interactions.flow.observations import Observations
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Literal, Value, strings
from flake8_interactions.rules.reports import Report, checks

STALE_DOUBLE = Rule(
    "GIA504",
    "stale-test-double",
    Severity.WARNING,
    Symptom.SILENT,
    "A test double still builds the legacy schema, so the test passes while the code is broken",
    "Give the double `steps` and `output_text`, or the current event names, as the SDK now does.",
)


@checks(STALE_DOUBLE)
def stale_double(seen: Observations) -> Iterator[Report]:
    uses_rest = any(send.source.evidence is Evidence.REQUEST for send in seen.sends)
    for double in seen.doubles:
        if not seen.sends and not double.place.activation.context.module.speaks_of_gemini:
            continue
        if double.needs_rest and not uses_rest:
            continue
        for result in _with_classes(double.results):
            if not any(result.stored(name) for name in ("steps", *schema.OUTPUT_PROPERTIES)):
                message = "This double still has `outputs`, so the test stays green; give it `steps` or `output_text`"
                yield from (Report(write.key, message) for write in result.writes("outputs") if write.key)
        names = tuple(name for event in _with_classes(double.events) for name in event.stored("event_type"))
        for name in names:
            successor = schema.RENAMED_EVENTS.get(str(name.value)) if isinstance(name, Literal) else None
            if isinstance(name, Literal) and successor and successor not in strings(names):
                yield Report(
                    name.node, f"This double still sends `{name.value}`, so the test stays green; send `{successor}`"
                )


def _with_classes(value: Value) -> list[Thing]:
    """A fake's field may be set in its class's body."""
    things = [atom for atom in value if isinstance(atom, Thing)]
    return things + [thing.of_class for thing in things if isinstance(thing, Instance)]
