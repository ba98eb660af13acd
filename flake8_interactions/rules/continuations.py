"""GIA905: a stream loop that takes the end of a reply's first part for the end of the reply."""

from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts, Test
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.structure import ends_with
from flake8_interactions.flow.roles import Evidence, Role
from flake8_interactions.flow.values import Origin
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb

EARLY_STOP = Rule(
    "GIA905",
    "stops-at-first-completed",
    Severity.WARNING,
    Symptom.SILENT,
    "This loop stops at the first `interaction.completed`, which may not be the last",
    f"Let the stream end by itself, or go on while the event's interaction has the status `{schema.CONTINUED_STATUS}`.",
    strict=True,
)
COMPLETED = "interaction.completed"
# With one of these the SDK may leave the continuing to the service, or to the caller.
NOT_CONTINUED = ("agent", "agent_config", "automatic_continuation", "background")


@checks(EARLY_STOP, COMPLETED)
def early_stop(facts: Facts) -> Iterator[Report]:
    for test in facts.tests:
        event = test.tested
        if COMPLETED in test.names and event.role is Role.EVENT and _stops(test) and _is_continued(facts, event.origin):
            message = f"A long reply has several `{COMPLETED}`; go on while the status is `{schema.CONTINUED_STATUS}`"
            yield Report(test.token, message, event.origin)


def _is_continued(facts: Facts, origin: Origin) -> bool:
    if origin.evidence is not Evidence.CALL or origin.is_fetched:
        return False
    if any(schema.CONTINUED_STATUS in test.names for test in facts.tests if test.tag.origin == origin):
        return False
    return not any(settings(facts, send, key) for send in facts.sends if send.origin == origin for key in NOT_CONTINUED)


def _stops(test: Test) -> bool:
    """Whether the test alone decides to leave the loop over the stream."""
    loop = test.node.enclosing(ir.Loop)
    if loop is None or loop.enclosing(ir.Function) is not test.node.enclosing(ir.Function):
        return False
    if isinstance(test.node, ir.Comparison) and test.node.operator in (ir.Operator.UNEQUAL, ir.Operator.NOT_IN):
        return False
    for parent, child in climb(test.node, loop):
        if isinstance(parent, ir.If):
            return child is parent.test and ends_with(parent.then, (ir.Break, ir.Return))
        if isinstance(parent, ir.Case) and isinstance(parent.parent, ir.Switch):
            ways = (ir.Return,) if parent.parent.falls_through else (ir.Break, ir.Return)
            return child is parent.pattern and not parent.guard and ends_with(parent.body, ways)
        if isinstance(parent, ir.Not) or (isinstance(parent, ir.Logical) and parent.operator is ir.Operator.AND):
            return False
    return False
