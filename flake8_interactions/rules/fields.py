"""GIA105 and GIA106: fields that are gone, and fields that only the SDK's own objects have."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.fallbacks import split_reads
from flake8_interactions.flow.questions.guards import has_alternative, is_guarded
from flake8_interactions.flow.questions.legacy import is_put_back
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.rules.reports import Report, checks

REMOVED_FIELD = Rule(
    "GIA105",
    "removed-field",
    Severity.ERROR,
    Symptom.SILENT,
    "This field no longer exists",
    "Use `result[0].search_suggestions` for the search widget, a `url_citation`'s `url` and `title` for sources, "
    "`total_thought_tokens` for reasoning tokens, and each step's `type` for the role.",
)
COMPUTED_FIELD = Rule(
    "GIA106",
    "output-text-outside-sdk",
    Severity.ERROR,
    Symptom.SILENT,
    "`output_text` and its siblings are computed by the SDK, so a REST body or an event's interaction lacks them",
    "In a REST body, read the `content` of each `model_output` step. In a stream, gather the deltas.",
)

ADVICE = {
    "rendered_content": "A search result's `rendered_content` was removed; read `search_suggestions`",
    "title": "A search result's `title` was removed; read it from the text's `url_citation` annotations",
    "url": "A search result's `url` was removed; read it from the text's `url_citation` annotations",
    "source": "A `url_citation` has no `source`; read `url` or `title`",
    "total_reasoning_tokens": "`total_reasoning_tokens` was removed; read `total_thought_tokens`",
    "role": "An interaction has no `role`; each step's `type` says who spoke",
}


def _has_lost(read: Read) -> bool:
    role = read.receiver.role
    if read.name in schema.REMOVED_SEARCH_FIELDS:
        return role is Role.RESULT or (role is Role.RESULTS and read.name == "rendered_content")
    if read.name == "source":
        return role is Role.ANNOTATION and read.receiver.only("url_citation")
    return role is (Role.INTERACTION if read.name == "role" else Role.USAGE)


def removed_field_reads(facts: Facts) -> tuple[list[Read], list[Read]]:
    """The broken reads, and the fallbacks."""
    broken, fallbacks = [], []
    for name in ADVICE:
        reads = [read for read in facts.reads_named[name] if _has_lost(read) and not is_put_back(facts, read)]
        split = split_reads(
            facts, reads, {schema.RENAMED_FIELDS.get(name, ""), *(["title"] if name == "source" else [])}
        )
        broken += split[0]
        fallbacks += split[1]
    return broken, fallbacks


@checks(REMOVED_FIELD, *schema.RENAMED_FIELDS.keys() - {"source"}, "annotations", "search_suggestions", ".role")
def removed_field(facts: Facts) -> Iterator[Report]:
    for read in facts.once(removed_field_reads)[0]:
        is_rename = read.name in schema.RENAMED_FIELDS and read.receiver.role is not Role.RESULTS
        fix = partial(fixes.renames.rename_field, facts, read, schema.RENAMED_FIELDS[read.name]) if is_rename else None
        yield Report(read.token, ADVICE[read.name], read.receiver.origin, fix)
    opened = {read.receiver.subject.parent for read in facts.reads_named["search_suggestions"]}
    for read in facts.reads_named["search_suggestions"]:
        if read.receiver.role is Role.RESULTS and not (read.receiver.subject in opened and is_guarded(read)):
            message = "A search step's `result` is a list; read `result[0].search_suggestions`"
            yield Report(read.token, message, read.receiver.origin, partial(fixes.renames.index_first_item, read))


@checks(COMPUTED_FIELD, *schema.OUTPUT_PROPERTIES)
def computed_field(facts: Facts) -> Iterator[Report]:
    for name in sorted(schema.OUTPUT_PROPERTIES):
        reads = [read for read in facts.reads_named[name] if read.receiver.role is Role.INTERACTION]
        lacking = [read for read in reads if read.receiver.form is Form.REST or read.receiver.nearest(Role.EVENT)]
        lacking = [read for read in lacking if not is_put_back(facts, read)]
        for read in split_reads(facts, lacking, {"steps"})[0]:
            if is_guarded(read) and has_alternative(read.written):
                continue  # The program has gathered the text itself, or searches the body for it.
            if read.receiver.nearest(Role.EVENT):
                message = f"An event's interaction has no `{name}`; gather the deltas, or fetch it with `get`"
            else:
                message = (
                    f"A REST body has no `{name}`, which the SDK computes; read each `model_output` step's `content`"
                )
            yield Report(read.token, message, read.receiver.origin)
