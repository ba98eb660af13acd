"""What a rule yields, and how a rule is declared."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flake8_interactions.findings import Fix, Reason, Rule
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.values import Origin
from flake8_interactions.syntax import ir


class Report(NamedTuple):
    token: ir.Node
    message: str
    origin: Origin | None = None
    fix: Callable[[], Fix | Reason | None] | None = None  # Worked out only if it is wanted.
    example: str | None = None  # One of the rule's examples.
    is_sent: bool = False  # The value goes to the origin, and does not come from it.


Finder = Callable[[Facts], Iterable[Report]]


class Check(NamedTuple):
    find: Finder
    words: tuple[str, ...]


CHECKS: dict[Rule, Check] = {}


def checks(rule: Rule, *words: str) -> Callable[[Finder], Finder]:
    """A file that does not mention the API cannot get the finding without one of the words."""

    def register(find: Finder) -> Finder:
        CHECKS[rule] = Check(find, words)
        return find

    return register
