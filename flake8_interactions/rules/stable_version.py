"""GIA602: what works on /v1beta/, in a request that goes to /v1/."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import is_python, phrase
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.destinations import goes_to_v1
from flake8_interactions.flow.questions.histories import Kind, histories
from flake8_interactions.flow.questions.ids import ids_sent
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.rules.reports import Report, checks

BETA_ONLY = Rule(
    "GIA602",
    "refused-on-v1",
    Severity.WARNING,
    Symptom.REJECTED,
    "This request goes to `/v1/`, which is reported to refuse it",
    "Wrap content blocks in a `user_input` step, name a model by its version and use `response_format`; or set the "
    "API version to `v1beta`.",
)
REFUSES = "This goes to /v1/, which is reported to refuse"


@checks(BETA_ONLY, *schema.BETA_ONLY_MODELS, *schema.BETA_ONLY_PARAMETERS, common=schema.BETA_ONLY_MODELS)
def beta_only(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        for _, literal in ids_sent(facts, send, schema.BETA_ONLY_MODELS):
            if goes_to_v1(facts, send):
                message = (
                    f"{REFUSES} `{literal.value}`; name a version of the model, or set the API version to `v1beta`"
                )
                yield Report(literal.node, message, send.origin, is_sent=True)
        for name in sorted(schema.BETA_ONLY_PARAMETERS):
            for write in settings(facts, send, name):
                if write.key and goes_to_v1(facts, send):
                    message = f"{REFUSES} `{name}`; use `response_format`, or set the API version to `v1beta`"
                    yield Report(write.key, message, send.origin, is_sent=True)
    yield from _bare_blocks(facts)


def _bare_blocks(facts: Facts) -> Iterator[Report]:
    for history in facts.once(histories):
        if history.holder is None or {entry.kind for entry in history.entries} - {Kind.UNKNOWN} != {Kind.BLOCK}:
            continue
        for send, write in history.sends:
            is_wrapped = send.origin.evidence is Evidence.CALL and is_python(send.node)  # By the SDK.
            if write.key and not is_wrapped and goes_to_v1(facts, send):
                message = f'{REFUSES} a list of bare blocks; send `[{{"type": "user_input", "content": [...]}}]`'
                fix = partial(fixes.blocks.wrap_blocks, facts, write)
                yield Report(write.key, phrase(write.key, message), send.origin, fix, is_sent=True)
