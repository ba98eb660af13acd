"""GIA504: a test double that still answers in the legacy schema."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Key, Literal, Object, Shape, objects, strings
from flake8_interactions.rules.reports import Report, checks

STALE_DOUBLE = Rule(
    "GIA504",
    "stale-test-double",
    Severity.WARNING,
    Symptom.SILENT,
    "A test double still builds the legacy schema, so the test passes while the code is broken",
    "Give the double `steps`, or the current event names. One for the SDK, not for HTTP, also needs `output_text`.",
)


@checks(STALE_DOUBLE, "outputs", "event_type")
def stale_double(facts: Facts) -> Iterator[Report]:
    for double in facts.doubles:
        for result in double.results:
            is_current = any(result.writes(name) for name in ("steps", *sorted(schema.OUTPUT_PROPERTIES)))
            if not is_current and (not double.is_http or is_reply_of_the_endpoint(facts, result)):
                advice = "`steps`, as the service does" if double.is_http else "`steps` or `output_text`"
                message = f"This double still has `outputs`, unlike a real reply; give it {advice}"
                for write in result.writes("outputs"):
                    fix = partial(fixes.double_replies.give_steps, facts, result, write, double.is_http)
                    yield from [Report(write.key, message, fix=fix)] if write.key else []
        names = [name for event in double.events for name in event.stored("event_type") if isinstance(name, Literal)]
        for name in names:
            successor = schema.RENAMED_EVENTS.get(name.value)
            if successor and successor not in strings(names):
                message = f"This double still sends `{name.value}`, unlike the service; send `{successor}`"
                yield Report(name.node, message, fix=partial(fixes.double_events.migrate_events, facts, name.node))


def is_reply_of_the_endpoint(facts: Facts, body: Object) -> bool:
    """Other services have `outputs` too, but not with these types of item."""
    if not body.writes("outputs") or not any(send.origin.evidence is Evidence.REQUEST for send in facts.sends):
        return False
    lists = objects(body.stored("outputs"), Shape.LIST)
    items = [item for listed in lists for item in listed.stored(Key.ELEMENT)]
    types = {name for item in objects(items) for name in strings(item.stored("type"))}
    return bool(lists) and (not items or not types.isdisjoint(schema.CONTENT_TYPES | schema.STEP_TYPES))
