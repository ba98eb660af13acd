"""GIA107: fields of other APIs' replies, read from an interaction or its usage."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.fallbacks import split_reads
from flake8_interactions.flow.questions.guards import has_alternative, is_asserted_absent, is_guarded, is_tentative
from flake8_interactions.flow.questions.legacy import is_put_back
from flake8_interactions.flow.questions.providers import is_read_for_this_api
from flake8_interactions.flow.questions.receivers import other_receivers
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.rules.reports import Report, checks

FOREIGN_FIELD = Rule(
    "GIA107",
    "foreign-field",
    Severity.ERROR,
    Symptom.SILENT,
    "This field belongs to another API's reply",
    "An interaction has `output_text`, `steps` and `usage`, whose counts are `total_input_tokens` and "
    "`total_output_tokens`.",
)
TABLES = {Role.INTERACTION: schema.FOREIGN_FIELDS, Role.USAGE: schema.FOREIGN_USAGE_FIELDS}


@checks(FOREIGN_FIELD, ".text", *(schema.FOREIGN_FIELDS.keys() - {"text"}), *schema.FOREIGN_USAGE_FIELDS)
def foreign_field(facts: Facts) -> Iterator[Report]:
    for role, table in TABLES.items():
        for name, successor in table.items():
            reads = [read for read in facts.reads_named[name] if read.receiver.role is role and _is_lost(facts, read)]
            # Any way to the answer will do. If that is `outputs`, it is the one to mend.
            alternatives = schema.ANSWER_FIELDS if successor in schema.ANSWER_FIELDS else frozenset({successor})
            broken = split_reads(facts, reads, alternatives)[0]
            guesses = {read.token for read in broken if _is_one_guess(facts, read, alternatives)}
            for read in broken:
                if guesses.isdisjoint((read.token, *read.guards)):
                    yield _report(facts, read, successor)


def _is_lost(facts: Facts, read: Read) -> bool:
    """Code that also runs on other replies may be reading one of those."""
    if read.receiver.origin.evidence is Evidence.SHAPE or is_put_back(facts, read):
        return False
    if not is_read_for_this_api(facts, read):
        return False
    return not is_asserted_absent(read.written) and not other_receivers(facts, read.token)


def _is_one_guess(facts: Facts, read: Read, alternatives: frozenset[str]) -> bool:
    if is_guarded(read) and has_alternative(read.written):
        return True
    return is_tentative(read) and not alternatives.isdisjoint(facts.fields_read(read.receiver.subject))


def _report(facts: Facts, read: Read, successor: str) -> Report:
    value = read.receiver
    owner = "An interaction" if value.role is Role.INTERACTION else "An interaction's `usage`"
    if successor == "output_text" and (value.form is Form.REST or value.nearest(Role.EVENT)):
        advice = "gather the deltas" if value.nearest(Role.EVENT) else "read each `model_output` step's `content`"
        return Report(read.token, f"{owner} has no `{read.name}`; {advice}", value.origin)
    # What is inside `steps` and `usage` has other names too.
    is_rename = successor not in ("steps", "usage")
    fix = partial(fixes.successors.read_successor, facts, read, successor) if is_rename else None
    return Report(read.token, f"{owner} has no `{read.name}`; read `{successor}`", value.origin, fix)
