"""GIA101 and GIA401: `outputs` is read, or sent back."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import phrase
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.legacy import CONTENT_USES, finds_tools_only, item_uses, outputs_reads
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.rules.reports import Report, checks

OUTPUTS_READ = Rule(
    "GIA101",
    "outputs-read",
    Severity.ERROR,
    Symptom.SILENT,
    "`outputs` was removed from the interaction",
    "Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the "
    "`content` of each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.",
)
OUTPUTS_REPLAYED = Rule(
    "GIA401",
    "outputs-in-history",
    Severity.ERROR,
    Symptom.CRASH,
    "`outputs` was removed, so it cannot be sent back as `input`",
    "Extend the history with the interaction's `steps`, not wrapped in a turn, or pass `previous_interaction_id`.",
)


@checks(OUTPUTS_READ, "outputs", in_readers=(".outputs", '"outputs"', "'outputs'", "{ outputs"))
def outputs_read(facts: Facts) -> Iterator[Report]:
    reads = facts.once(outputs_reads)
    for read in reads.broken:
        if read.token not in reads.replayed:
            message = f"`outputs` was removed; {_advice(facts, read)}"
            yield Report(
                read.token, message, read.receiver.origin, partial(fixes.histories.replace_outputs, facts, read)
            )


def _advice(facts: Facts, read: Read) -> str:
    uses = facts.once(item_uses).get(read.token, set())
    if read.receiver.nearest(Role.EVENT):
        return "an event's interaction may lack `steps` too, so gather the deltas or fetch it with `get`"
    if finds_tools_only(facts, read):
        return "tool calls and thoughts are in `steps`, under the same `type`"
    if read.receiver.form is Form.REST or uses & (CONTENT_USES - {"text"}):
        return "read the `content` of each `model_output` step in `steps`"
    return "read `output_text`, or the `content` of each `model_output` step in `steps`"


@checks(OUTPUTS_REPLAYED, "outputs", in_builders=[".outputs"])
def outputs_replayed(facts: Facts) -> Iterator[Report]:
    reads = facts.once(outputs_reads)
    for read in reads.broken:
        if read.token in reads.replayed:
            advice = phrase(read.token, "history.extend(interaction.steps)")
            message = f"`outputs` was removed, so it cannot be sent back as `input`; replay the steps: `{advice}`"
            yield Report(
                read.token, message, read.receiver.origin, partial(fixes.histories.convert_history, facts, read.token)
            )
