"""GIA105 and GIA106: fields that are gone, and fields that only the SDK's own objects have."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Fix, Reason, Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.fallbacks import is_dormant, split_reads
from flake8_interactions.flow.questions.guards import has_alternative, is_asserted_absent, is_guarded, is_tentative
from flake8_interactions.flow.questions.legacy import is_put_back
from flake8_interactions.flow.questions.providers import is_read_for_this_api
from flake8_interactions.flow.questions.receivers import other_receivers
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.versions import has_old_client
from flake8_interactions.flow.roles import UNLISTED_TYPE, Form, Role
from flake8_interactions.flow.values import Api, Key, objects, strings, value_of
from flake8_interactions.rules import old_client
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


class Loss(NamedTuple):
    """A field that values of these roles have lost: all of them, or those that are known to have one of the types."""

    name: str
    roles: tuple[Role, ...]
    advice: str
    types: frozenset[str] = frozenset()


IN_CITATIONS = "read it from the text's `url_citation` annotations"
TOOL_DELTAS = frozenset(schema.MOVED_TYPES) - {"thought"} | {schema.ARGUMENTS_DELTA}
LOSSES = (
    Loss(
        "rendered_content",
        (Role.RESULT, Role.RESULTS),
        "A search result's `rendered_content` was removed; read `search_suggestions`",
    ),
    *(
        Loss(name, (Role.RESULT,), f"A search result's `{name}` was removed; {IN_CITATIONS}")
        for name in ("title", "url")
    ),
    Loss("source", (Role.ANNOTATION,), "A `url_citation` has no `source`; read `url` or `title`"),
    Loss("total_reasoning_tokens", (Role.USAGE,), "`total_reasoning_tokens` was removed; read `total_thought_tokens`"),
    Loss("role", (Role.INTERACTION,), "An interaction has no `role`; each step's `type` says who spoke"),
    Loss(
        "signature",
        (Role.STEP, Role.OUTPUT, Role.DELTA),
        "A function or MCP step has no `signature`; it is on the `thought` step",
        schema.LOST_STEP_FIELDS["signature"],
    ),
    Loss(
        "result",
        (Role.STEP, Role.OUTPUT, Role.DELTA),
        "A `file_search_result` has no `result`; read the text's `file_citation` annotations",
        schema.LOST_STEP_FIELDS["result"],
    ),
    Loss(
        "annotations",
        (Role.DELTA,),
        "A text delta has no `annotations`; they come in deltas of the type `text_annotation_delta`",
        frozenset({"text"}),
    ),
    *(
        Loss(name, (Role.DELTA,), f"A delta has no `{name}`; keep it from `step.start`, by `event.index`", TOOL_DELTAS)
        for name in sorted(schema.START_ONLY_FIELDS)
    ),
    *(
        Loss(name, (Role.INTERACTION,), f"An event's interaction has no `{name}`; fetch the interaction with `get`")
        for name in sorted(schema.LOST_EVENT_FIELDS)
    ),
)
ADVICE = {loss.name: loss.advice for loss in LOSSES}
LOST_WITH_OLD_CLIENT = schema.LOST_EVENT_FIELDS | {"signature"}
# Only a `file_citation` has these, and it still has `source`.
FILE_FIELDS = frozenset({"document_uri", "file_name"})


def _has_lost(facts: Facts, read: Read, loss: Loss) -> bool:
    value = read.receiver
    if value.role not in loss.roles or is_put_back(facts, read):
        return False
    if loss.types:
        if value.role is Role.DELTA and "function_call" in value.types:
            return False  # That delta is gone altogether, which is GIA204.
        return value.only(*loss.types) and not is_dormant(facts, value) and not _is_found_elsewhere(facts, read)
    if read.name == "role":  # Most other providers' replies have one.
        return is_read_for_this_api(facts, read)
    if read.name in schema.LOST_EVENT_FIELDS:
        # Code that is also given whole interactions may well tell the two apart.
        is_only_partial = all(other.receiver.nearest(Role.EVENT) for other in facts.reads_at[read.token])
        return is_only_partial and not _is_found_elsewhere(facts, read)
    return read.name != "source" or value.only("url_citation") or _misses_urls(facts, value)


def _is_found_elsewhere(facts: Facts, read: Read) -> bool:
    """Whether the read survives, and the program also looks where the field is now, or has no need of it."""
    if not is_guarded(read):
        return False
    if has_alternative(read.written) or is_asserted_absent(read.written):
        return True
    value = read.receiver
    if read.name == "annotations" and schema.RENAMED_DELTAS["text_annotation"] in facts.names_tested(value.subject):
        return True
    if read.name == "signature":
        others = (other.receiver for other in facts.reads_named[read.name] if other.receiver.origin == value.origin)
        return any(other.types & {"thought", UNLISTED_TYPE} for other in others)
    if read.name in schema.START_ONLY_FIELDS:
        event = value.nearest(Role.EVENT)
        return is_tentative(read) and (event is None or "step" in facts.fields_read(event.subject))
    return read.name in schema.LOST_EVENT_FIELDS and bool(other_receivers(facts, read.token))


def _misses_urls(facts: Facts, annotation: Api) -> bool:
    """Whether it may cite a page, and the program never reads a `url` from it."""
    fields = facts.fields_read(annotation.subject)
    if "url_citation" not in annotation.types or fields & (FILE_FIELDS | {"url"}):
        return False
    sends = (send for send in facts.sends if send.origin == annotation.origin)
    lists = objects(value for send in sends for write in settings(facts, send, "tools") for value in value_of(write))
    tools = objects(tool for listed in lists for tool in listed.stored(Key.ELEMENT))
    types = {name for tool in tools for name in strings(tool.stored("type"))}
    return "file_search" not in types or not types.isdisjoint({"google_search", "url_context"})


def removed_field_reads(facts: Facts) -> tuple[list[Read], list[Read]]:
    """The broken reads, and the fallbacks."""
    broken, fallbacks = [], []
    for loss in LOSSES:
        reads = [read for read in facts.reads_named[loss.name] if _has_lost(facts, read, loss)]
        if loss.name in LOST_WITH_OLD_CLIENT:
            reads = [read for read in reads if not has_old_client(facts, read.token)]
        successors = {schema.RENAMED_FIELDS.get(loss.name, ""), *(["title"] if loss.name == "source" else [])}
        split = split_reads(facts, reads, successors)
        broken += split[0]
        fallbacks += split[1]
    return broken, fallbacks


def _fix(facts: Facts, read: Read) -> partial[Fix | Reason] | None:
    if read.name in ("title", "url"):
        return partial(fixes.citations.read_citations, facts, read.receiver)
    successor = schema.RENAMED_FIELDS.get(read.name)
    if successor is None or read.receiver.role is Role.RESULTS:
        return None
    if read.name == "source" and not read.receiver.only("url_citation"):  # Another kind of citation has no `url`.
        return partial(fixes.successors.read_either_source, facts, read)
    return partial(fixes.renames.rename_field, facts, read, successor)


@checks(
    REMOVED_FIELD,
    *schema.RENAMED_FIELDS.keys() - {"source"},
    *("annotations", "search_suggestions", ".role", "signature", "file_search_result", "delta", ".interaction"),
    *old_client.WORDS,
    in_readers=("google_search_result", "total_reasoning_tokens"),
)
def removed_field(facts: Facts) -> Iterator[Report]:
    for read in facts.once(removed_field_reads)[0]:
        yield Report(read.token, ADVICE[read.name], read.receiver.origin, _fix(facts, read))
    yield from old_client.old_client_uses(facts)
    opened = {read.receiver.subject.parent for read in facts.reads_named["search_suggestions"]}
    for read in facts.reads_named["search_suggestions"]:
        if read.receiver.role is Role.RESULTS and not (read.receiver.subject in opened and is_guarded(read)):
            message = "A search step's `result` is a list; read `result[0].search_suggestions`"
            yield Report(read.token, message, read.receiver.origin, partial(fixes.renames.index_first_item, read))


@checks(COMPUTED_FIELD, *schema.OUTPUT_PROPERTIES, in_readers=["output_text"])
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
