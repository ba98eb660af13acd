"""What the code was seen to do with values of the API, frozen. Rules and fixes read nothing else of the flow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from flake8_interactions.flow.values import Api, Object, Origin, Spelling, Subject, Value, Write
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Read(NamedTuple):
    """A field is read, in any spelling. With a getter helper, the token is in its caller."""

    node: ir.Node
    token: ir.Node
    name: str
    receiver: Api
    spelling: Spelling
    guards: tuple[ir.Node, ...]  # The tokens of the reads that have shown the field to be there.

    @property
    def written(self) -> ir.Node:
        """Where the user wrote the read. With a getter helper, that is the call that hands it the name."""
        node = self.token
        while node is not self.node and isinstance(node.parent, (ir.Items, ir.Entry, ir.Keywords)):
            node = node.parent
        return node.parent if isinstance(node.parent, ir.Call) and not self.node.contains(self.token) else self.node


class Test(NamedTuple):
    """A tag is held against a name: by a comparison, a collection, a `case`, a table's key, a prefix or a listener."""

    node: ir.Node
    token: ir.Node
    names: frozenset[str]  # The names that pass. Empty when they are not known.
    tag: Api
    written: str | None  # The token's string, unless the test is by class.

    @property
    def tested(self) -> Api:
        return self.tag.parent or self.tag


class Pick(NamedTuple):
    """An element is taken from a fixed position."""

    node: ir.Node
    token: ir.Node
    element: Api


class Escape(NamedTuple):
    """A value is handed to code that we cannot see."""

    node: ir.Node
    value: Api


class Growth(NamedTuple):
    """A fragment is added to a buffer."""

    node: ir.Node
    fragment: Api
    buffer: Subject


class Parse(NamedTuple):
    """A fragment or a buffer is parsed as JSON."""

    node: ir.Node
    text: Api


class Send(NamedTuple):
    """A request is made."""

    node: ir.Node
    origin: Origin
    bodies: tuple[Object, ...]
    revisions: tuple[Write, ...]  # The code that sets the revision header, on the request or on its client.
    address: str  # The known parts of an HTTP request's URL, joined by spaces.


class Double(NamedTuple):
    """A test puts these in the place of an Interactions call's result, and of its stream's events."""

    results: tuple[Object, ...]
    events: tuple[Object, ...]
    is_http: bool  # It may answer a request to any service.


class Untraced(NamedTuple):
    """A legacy field or event name is used on a value of unknown origin, in a file that is tied to the API."""

    node: ir.Node
    token: ir.Node
    name: str


Fact = Read | Test | Pick | Escape | Growth | Parse | Send | Double | Untraced


class Words(NamedTuple):
    """What the rules look for in code that is not next to a value of the API."""

    of_replies: tuple[str, ...]
    of_requests: tuple[str, ...]
    common: tuple[str, ...]  # Of requests too, but as common in code for other providers.


class Route(Protocol):
    def brings(self, value: Value, write: Write | None, *, as_part: bool) -> bool:
        """Whether an object or a string comes to the request as its body, or by this write. A part may be copied."""


class Queries(Protocol):
    """Backward queries. Each is answered once, and none changes a fact."""

    def values(self, node: ir.Node) -> list[Value]:
        """All that an expression may evaluate to."""

    def receivers(self, read: Read) -> list[Value]:
        """All that the field may be read from, of the API or not."""

    def holders(self, token: ir.Node) -> list[ir.Node]:
        """The variables, fields and calls that evaluate to the list that this token reads."""

    def callers(self, function: ir.Node) -> list[ir.Node]:
        """The calls of a function that the flow has passed through."""

    def route(self, send: Send, is_foreign: Callable[[ir.Node], bool]) -> Route:
        """It tells the values of this request from those of others that pass through the same code."""

    def is_left_out(self, node: ir.Node, origin: Origin) -> bool:
        """Whether it is in a function that runs only as a method of another provider than the request's."""

    def added(self, value: Api) -> list[Object]:
        """What keeps the program's own additions to a list or an object of the API."""

    def is_in_test(self, node: ir.Node) -> bool: ...

    def count(self, steps: int) -> None:
        """A question's work counts toward the same limit as the flow's."""


class Facts:
    def __init__(self, project: Project, programs: Sequence[ir.Program], facts: Iterable[Fact], ask: Queries) -> None:
        self.project, self.ask = project, ask
        self.programs = programs  # A query may add to them.
        found: dict[type, list[Any]] = grouped(facts, type)
        self.reads: tuple[Read, ...] = tuple(found[Read])
        self.tests: tuple[Test, ...] = tuple(found[Test])
        self.picks: tuple[Pick, ...] = tuple(found[Pick])
        self.escapes: tuple[Escape, ...] = tuple(found[Escape])
        self.growths: tuple[Growth, ...] = tuple(found[Growth])
        self.parses: tuple[Parse, ...] = tuple(found[Parse])
        self.sends: tuple[Send, ...] = tuple(found[Send])
        self.doubles: tuple[Double, ...] = tuple(found[Double])
        self.untraced: tuple[Untraced, ...] = tuple(found[Untraced])
        self._memo: dict[Callable[[Facts], Any], Any] = {}

    def once(self, compute: Callable[[Facts], T]) -> T:
        """Something that several rules derive from the facts."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        result: T = self._memo[compute]
        return result

    @cached_property
    def reads_named(self) -> defaultdict[str, list[Read]]:
        return grouped(self.reads, lambda read: read.name)

    @cached_property
    def reads_of(self) -> defaultdict[Subject, list[Read]]:
        return grouped(self.reads, lambda read: read.receiver.subject)

    @cached_property
    def reads_at(self) -> defaultdict[ir.Node, list[Read]]:
        return grouped(self.reads, lambda read: read.token)

    @cached_property
    def tests_of(self) -> defaultdict[Subject, list[Test]]:
        return grouped(self.tests, lambda test: test.tested.subject)

    @cached_property
    def tests_at(self) -> defaultdict[ir.Node, list[Test]]:
        return grouped(self.tests, lambda test: test.token)

    @cached_property
    def tests_in(self) -> defaultdict[ir.Node, list[Test]]:
        return grouped(self.tests, lambda test: test.node)

    @cached_property
    def escaped(self) -> frozenset[Subject]:
        return frozenset(escape.value.subject for escape in self.escapes)

    @cached_property
    def _fields(self) -> dict[Subject, frozenset[str]]:
        return {subject: frozenset(read.name for read in reads) for subject, reads in self.reads_of.items()}

    @cached_property
    def _names(self) -> dict[Subject, frozenset[str]]:
        return {key: frozenset().union(*(test.names for test in tests)) for key, tests in self.tests_of.items()}

    def fields_read(self, subject: Subject) -> frozenset[str]:
        return self._fields.get(subject, frozenset())

    def names_tested(self, subject: Subject) -> frozenset[str]:
        return self._names.get(subject, frozenset())


def grouped(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def reachable(starts: Iterable[K], neighbours: Callable[[K], Iterable[K]]) -> dict[K, None]:
    """The starts and all that they lead to, nearest first."""
    seen = dict.fromkeys(starts)
    found = list(seen)
    for item in found:
        for other in neighbours(item):
            if other not in seen:
                seen[other] = None
                found.append(other)
    return seen
