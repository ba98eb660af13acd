"""What a rule yields, and how a rule is declared."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flake8_interactions.findings import Fix, Rule
from flake8_interactions.flow.observations import Observations
from flake8_interactions.flow.roles import Source
from flake8_interactions.syntax import ir


class Report(NamedTuple):
    token: ir.Node
    message: str
    source: Source | None = None
    fix: Callable[[], Fix | None] | None = None  # Worked out only if it is wanted.
    example: str | None = None  # One of the rule's examples.
    is_sent: bool = False  # The value goes to the source, and does not come from it.


Check = Callable[[Observations], Iterable[Report]]
CHECKS: dict[Rule, Check] = {}


def checks(rule: Rule) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        CHECKS[rule] = check
        return check

    return register
