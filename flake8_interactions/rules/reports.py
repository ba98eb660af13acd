"""What a rule yields, and how a rule is declared."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flake8_interactions.findings import Fix, Reason, Rule
from flake8_interactions.flow.facts import Facts, Words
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
    search: Words


CHECKS: dict[Rule, Check] = {}


def checks(
    rule: Rule, *words: str, in_readers: Iterable[str] = (), in_builders: Iterable[str] = (), common: Iterable[str] = ()
) -> Callable[[Finder], Finder]:
    """A file that does not mention the API cannot get the finding without one of the words.

    The others draw a search on into distant code: that reads a reply, that builds a request, or, not as far, that
    builds a request for any provider.
    """

    def register(find: Finder) -> Finder:
        CHECKS[rule] = Check(find, words, Words((*in_readers,), (*in_builders,), (*common,)))
        return find

    return register
