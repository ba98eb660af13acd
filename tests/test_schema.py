"""The tables of schema.py, held against what the real SDKs of both eras declare."""

import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from flake8_interactions import schema
from tests import sdks
from tests.sdks import Era


@dataclass(frozen=True)
class Fact:
    """A module or a name in it exists; so does this chain of fields; and the last field can have this value."""

    name: str = ""
    fields: tuple[str, ...] = ()
    value: str | None = None
    module: str = schema.PYTHON_TYPES_MODULE


@dataclass(frozen=True)
class Claim:
    """Facts that hold only in the legacy era, only in the current one, in both, and in neither."""

    removed: Sequence[Fact] = ()
    added: Sequence[Fact] = ()
    kept: Sequence[Fact] = ()
    absent: Sequence[Fact] = ()

    def expected(self, era):
        return {
            **dict.fromkeys(self.removed, era is Era.LEGACY),
            **dict.fromkeys(self.added, era is Era.CURRENT),
            **dict.fromkeys(self.kept, True),
            **dict.fromkeys(self.absent, False),
        }


def names(table, module=schema.PYTHON_TYPES_MODULE):
    return [Fact(name, module=module) for name in table]


def fields(name, table):
    return [Fact(name, (field,)) for field in table]


def values(name, path, table):
    return [Fact(name, tuple(path.split(".")), value) for value in table]


def tags(classes, field):
    return [Fact(name, (field,), value) for name, value in classes.items()]


def lost_fields(suffix):
    return [
        Fact(schema.MOVED_TYPES[item_type] + suffix, (field,))
        for field, item_types in schema.LOST_STEP_FIELDS.items()
        for item_type in item_types
    ]


def submodules(table):
    return [Fact(module=f"{schema.PRIVATE_PACKAGE}.{name}") for name in table]


def event_classes(events):
    return tags({name: event for name, event in schema.EVENT_CLASSES.items() if event in events}, "event_type")


NEW_EVENTS = set(schema.RENAMED_EVENTS.values())
KEPT_EVENTS = schema.CURRENT_EVENTS - NEW_EVENTS
PARAM_TYPES = {name for name in schema.KEPT_TYPES if name.endswith("Param")}

SHARED_CLAIMS = {
    "type names": Claim(
        removed=names(schema.RENAMED_TYPES),
        added=names(schema.RENAMED_TYPES.values()),
        kept=names(schema.KEPT_TYPES - PARAM_TYPES),
    ),
    "responses": Claim(
        removed=fields("Interaction", ["outputs", "role"]),
        added=fields("Interaction", ["steps", *schema.OUTPUT_PROPERTIES]),
    ),
    "statuses": Claim(
        added=values("Interaction", "status", ["queued", "budget_exceeded", schema.CONTINUED_STATUS]),
        kept=values("Interaction", "status", {"in_progress", *schema.FINAL_STATUSES} - {"budget_exceeded"}),
    ),
    "item types": Claim(
        removed=values("Content", "type", schema.MOVED_TYPES),
        added=values("Step", "type", schema.STEP_TYPES),
        kept=values("Content", "type", schema.CONTENT_TYPES),
        absent=values("Step", "type", schema.CONTENT_TYPES),
    ),
    "item classes": Claim(
        removed=tags(schema.LEGACY_OUTPUT_CLASSES, "type"),
        added=tags(schema.STEP_CLASSES, "type"),
        kept=tags(schema.CONTENT_CLASSES | schema.ANNOTATION_CLASSES, "type"),
    ),
    "content fields": Claim(
        added=[Fact(name, ("content",)) for name in ("ModelOutputStep", "UserInputStep")],
        kept=fields("Content", schema.CONTENT_FIELDS),
        absent=fields("Step", schema.CONTENT_FIELDS),
    ),
    "lost step fields": Claim(removed=lost_fields("Content"), absent=lost_fields("Step")),
    # These went before the last legacy release.
    "renamed fields": Claim(
        kept=[
            Fact("GoogleSearchResult", (schema.RENAMED_FIELDS["rendered_content"],)),
            Fact("URLCitation", (schema.RENAMED_FIELDS["source"],)),
            Fact("Usage", (schema.RENAMED_FIELDS["total_reasoning_tokens"],)),
            Fact("FileCitation", ("source",)),
        ],
        absent=[
            *fields("GoogleSearchResult", schema.REMOVED_SEARCH_FIELDS),
            Fact("URLCitation", ("source",)),
            Fact("Usage", ("total_reasoning_tokens",)),
        ],
    ),
    "events": Claim(
        removed=values("InteractionSSEEvent", "event_type", schema.RENAMED_EVENTS),
        added=values("InteractionSSEEvent", "event_type", NEW_EVENTS),
        kept=values("InteractionSSEEvent", "event_type", KEPT_EVENTS),
    ),
    "event classes": Claim(
        removed=event_classes(schema.RENAMED_EVENTS), added=event_classes(NEW_EVENTS), kept=event_classes(KEPT_EVENTS)
    ),
    "event fields": Claim(
        removed=fields("ContentStart", ["content"]),
        added=fields("StepStart", ["step"]),
        absent=[
            *fields("StepStart", ["content", "type"]),
            *fields("StepDelta", ["type"]),
            *(Fact("InteractionCompletedEvent", ("interaction", name)) for name in schema.OUTPUT_PROPERTIES),
        ],
    ),
    "an event's interaction": Claim(
        removed=[Fact("InteractionStartEvent", ("interaction", name)) for name in schema.LOST_EVENT_FIELDS],
        kept=fields("Interaction", schema.LOST_EVENT_FIELDS),
        absent=[Fact("InteractionCreatedEvent", ("interaction", name)) for name in schema.LOST_EVENT_FIELDS],
    ),
    "text deltas": Claim(absent=[Fact("TextDelta", ("annotations",)), Fact("StepDelta.Text", ("annotations",))]),
    "deltas": Claim(
        removed=values("ContentDelta", "delta.type", schema.RENAMED_DELTAS),
        added=values("StepDelta", "delta.type", schema.RENAMED_DELTAS.values()),
        absent=values("StepDelta", "delta.type", [*schema.RENAMED_DELTAS, schema.MISTAUGHT_DELTA]),
    ),
    "delta fields": Claim(
        removed=[Fact("ContentDelta", ("delta", field)) for field in schema.START_ONLY_FIELDS],
        added=[Fact("StepDelta", ("delta", "arguments")), *fields("Step", schema.START_ONLY_FIELDS)],
        absent=[
            Fact("StepDelta", ("delta", field))
            for field in (*schema.START_ONLY_FIELDS, schema.MISTAUGHT_FRAGMENT_FIELD)
        ],
    ),
    "response formats": Claim(
        added=[
            *(Fact(f"{name.title()}ResponseFormat", ("type",), name) for name in schema.FORMAT_TYPES),
            *values("TextResponseFormat", "mime_type", schema.TEXT_MIME_TYPES),
            *fields("TextResponseFormat", ["schema"]),
            *fields("ImageResponseFormat", schema.IMAGE_FORMAT_FIELDS),
        ]
    ),
}
PYTHON_CLAIMS = SHARED_CLAIMS | {
    "param types": Claim(
        removed=names(schema.RENAMED_PYTHON_TYPES),
        added=names(schema.RENAMED_PYTHON_TYPES.values()),
        kept=names(PARAM_TYPES),
    ),
    "delta classes": Claim(added=tags(schema.DELTA_CLASSES, "type")),
    "private package": Claim(
        removed=[
            Fact(module=schema.PRIVATE_TYPES_MODULE),
            Fact("Interaction", module=schema.PRIVATE_TYPES_MODULE),
            Fact("types.Interaction", module=schema.PRIVATE_PACKAGE),
            *submodules(schema.SHIMMED_SUBMODULES),
            # The shim does have a `types`, but an unrelated one.
            *names(schema.REMOVED_SHIM_NAMES - {"types"}, schema.PRIVATE_PACKAGE),
        ],
        added=submodules(schema.SHIM_SUBMODULES),
        kept=names(["APIError", "RateLimitError", "Stream", "AsyncStream"], schema.PRIVATE_PACKAGE),
    ),
}
TYPESCRIPT_CLAIMS = SHARED_CLAIMS | {
    "delta classes": Claim(
        removed=names(f"ContentDelta.{name}" for name in schema.RENAMED_DELTA_TYPES),
        added=names(f"StepDelta.{name}" for name in schema.RENAMED_DELTA_TYPES.values()),
        absent=names(f"StepDelta.{name}" for name in schema.RENAMED_DELTA_TYPES),
    ),
}

TYPESCRIPT_PRELUDE = """\
import type { Interactions } from "@google/genai";
type Field<T, K extends string> = T extends unknown ? (K extends keyof T ? Exclude<T[K], undefined> : never) : never;
type Inhabited<T> = [T] extends [never] ? false : true;
"""


def all_facts(claims, era):
    return [fact for claim in claims.values() for fact in claim.expected(era)]


@cache
def declared_in_python(era):
    facts = all_facts(PYTHON_CLAIMS, era)
    command = [*sdks.python_command(era), "-P", Path(__file__).with_name("sdk_probe.py")]
    answers = subprocess.check_output(command, input=json.dumps([asdict(fact) for fact in facts]), text=True)
    return dict(zip(facts, json.loads(answers), strict=True))


def typescript_statement(fact):
    """A line that compiles only if the fact holds."""
    annotation = f"Interactions.{fact.name}"
    for field in fact.fields:
        annotation = f'Field<{annotation}, "{field}">'
    if fact.value is None:
        return f"true satisfies Inhabited<{annotation}>;"
    return f'true satisfies Inhabited<Extract<{annotation}, "{fact.value}">>;'


@cache
def declared_in_typescript(era):
    facts = all_facts(TYPESCRIPT_CLAIMS, era)
    with TemporaryDirectory() as name:
        project = Path(name)
        sdks.make_node_project(project, era)
        (project / "facts.ts").write_text(TYPESCRIPT_PRELUDE + "\n".join(map(typescript_statement, facts)))
        report = sdks.tsc(project, "--noEmit", "facts.ts").stdout
    failed_lines = {int(line) for line in re.findall(r"^facts\.ts\((\d+),", report, re.MULTILINE)}
    first_line = TYPESCRIPT_PRELUDE.count("\n") + 1
    return {fact: line not in failed_lines for line, fact in enumerate(facts, first_line)}


def assert_agrees(expected, declared):
    assert expected
    assert {fact: declared[fact] for fact in expected} == expected


@pytest.mark.parametrize("era", Era, ids=lambda era: era.value)
@pytest.mark.parametrize("topic", PYTHON_CLAIMS)
def test_python_sdk_agrees(topic, era):
    assert_agrees(PYTHON_CLAIMS[topic].expected(era), declared_in_python(era))


@pytest.mark.parametrize("era", Era, ids=lambda era: era.value)
@pytest.mark.parametrize("topic", TYPESCRIPT_CLAIMS)
def test_typescript_sdk_agrees(topic, era):
    assert_agrees(TYPESCRIPT_CLAIMS[topic].expected(era), declared_in_typescript(era))
