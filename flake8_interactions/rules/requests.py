"""GIA301 to GIA304 and GIA904: settings of a request that have moved into `response_format`, and the opt-out header."""

import re
from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Fix, Reason, Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import phrase
from flake8_interactions.flow.facts import Facts, Send
from flake8_interactions.flow.questions.requests import (
    final_settings,
    image_configs,
    is_bare_schema,
    may_be_sent_together,
    settings,
)
from flake8_interactions.flow.values import Write, objects, strings, value_of
from flake8_interactions.rules.reports import Report, checks

TEXT_FORMAT = '{"type": "text", "mime_type": "application/json", "schema": ...}'
IMAGE_FORMAT = '{"type": "image", "aspect_ratio": ..., "image_size": ...}'

MIME_TYPE = Rule(
    "GIA301",
    "response-mime-type",
    Severity.ERROR,
    Symptom.REJECTED,
    "`response_mime_type` was removed from the request",
    "Put the MIME type and the schema in one `response_format` entry of the type `text`, as `mime_type` and `schema`.",
)
BARE_SCHEMA = Rule(
    "GIA302",
    "bare-json-schema",
    Severity.WARNING,
    Symptom.FRAGILE,
    "A bare JSON schema as `response_format` is superseded",
    "Wrap it in an entry of the type `text`, with the `mime_type` `application/json` and the `schema`.",
)
IMAGE_CONFIG = Rule(
    "GIA303",
    "image-config",
    Severity.WARNING,
    Symptom.FRAGILE,
    "`image_config` has moved out of `generation_config`",
    "Put `aspect_ratio` and `image_size` in a `response_format` entry of the type `image`.",
)
LEGACY_REVISION = Rule(
    "GIA304",
    "legacy-api-revision",
    Severity.WARNING,
    Symptom.SILENT,
    "The `Api-Revision` header no longer brings back the legacy schema",
    "Remove the header, and migrate the code that reads the reply.",
)
MODALITIES = Rule(
    "GIA904",
    "response-modalities",
    Severity.WARNING,
    Symptom.FRAGILE,
    "`response_modalities` is deprecated",
    "Give `response_format` one entry for each modality, with that as its `type`.",
    strict=True,
)


def _report(send: Send, write: Write, message: str, fix: partial[Fix | Reason]) -> Report:
    assert write.key is not None
    return Report(write.key, phrase(write.key, message), send.origin, fix, is_sent=True)


@checks(MIME_TYPE, "response_mime_type", in_builders=["response_mime_type"])
def mime_type(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for write in settings(facts, send, "response_mime_type"):
            message = f"`response_mime_type` was removed; give `response_format` the entry `{TEXT_FORMAT}`"
            yield _report(send, write, message, partial(fixes.requests.move_mime_type, facts, send, write))


@checks(BARE_SCHEMA, "response_format", common=("response_format", "json_schema(", "JSONSchema(", "JsonSchema("))
def bare_schema(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        mime_types = settings(facts, send, "response_mime_type")
        formats = final_settings(facts, send, "response_format")
        # The program may wrap what it is given, unless that is wrapped already.
        inner = [held for write in formats for entry in objects(value_of(write)) for held in entry.stored("schema")]
        for write in formats:
            # The fix of `response_mime_type` wraps the schema too.
            is_wrapped = any(may_be_sent_together(write, other, send) for other in mime_types)
            if not is_wrapped and any(is_bare_schema(value) and value not in inner for value in value_of(write)):
                message = f"A bare JSON schema is superseded; wrap it as `{TEXT_FORMAT}`"
                yield _report(send, write, message, partial(fixes.requests.wrap_schema, write))


@checks(IMAGE_CONFIG, "image_config", in_builders=["image_config"])
def image_config(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for write in image_configs(facts, send):
            message = f"`image_config` has moved; give `response_format` the entry `{IMAGE_FORMAT}`"
            yield _report(send, write, message, partial(fixes.requests.move_image_config, facts, send, write))


@checks(LEGACY_REVISION, "evision", in_builders=["-Revision"])
def legacy_revision(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for write in send.revisions:
            dates = [date for date in strings(value_of(write)) if re.fullmatch(r"\d{4}-\d\d-\d\d", date)]
            if dates and max(dates) < schema.FIRST_STEPS_REVISION:
                message = f"`Api-Revision: {dates[0]}` is now ignored, and replies have `steps`; remove the header"
                yield _report(send, write, message, partial(fixes.requests.remove_header, write))


@checks(MODALITIES, "response_modalities", common=["response_modalities"])
def modalities(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for write in settings(facts, send, "response_modalities"):
            message = (
                '`response_modalities` is deprecated; list entries such as `{"type": "image"}` in `response_format`'
            )
            yield _report(send, write, message, partial(fixes.requests.move_modalities, facts, send, write))
