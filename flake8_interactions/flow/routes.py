"""Which of the values in a cell come to one request, by a way that a run of the program can take.

What a shared helper such as `without_none(record)` makes is one object, with the keys of all its callers' records, and
`self.build()` gives what the method of any subclass does. So the edges are walked backward from the request. A walk
that has entered a function by one call leaves it by the same, and it passes no call that serves another provider.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.dispatch import Dispatch
from flake8_interactions.flow.facts import reachable
from flake8_interactions.flow.files import Shared
from flake8_interactions.flow.graph import Cell, Edge, Label
from flake8_interactions.flow.heap import Allocation, Delegate, Keep, Load
from flake8_interactions.flow.labels import Text, frozen
from flake8_interactions.flow.origins.requests import BODY_KEYS, Request
from flake8_interactions.flow.summaries import Link, Pass
from flake8_interactions.flow.values import Key, Shape, Value, Write
from flake8_interactions.syntax import ir

WRAPPERS = (*BODY_KEYS, *schema.NESTED_REQUESTS)


class Call:
    """A call that a walk has entered from its result, however many ways lead there. So recursion makes no new ones."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.outer: dict[Call | None, None] = {}  # The calls that the walk was in before.
        self.exits: list[tuple[Cell, set[Label]]] = []  # Where it has left this one, and for which labels.


class Arrivals(NamedTuple):
    whole: set[Value]
    copied: set[Value]  # By those.
    moves: int  # Of the graph, at the time.

    def has(self, value: Value, *, as_part: bool) -> bool:
        return value in self.whole or (as_part and value in self.copied)


class Route:
    def __init__(self, request: Request, dispatch: Dispatch, is_foreign: Callable[[ir.Node], bool]) -> None:
        self.request, self._dispatch, self._is_foreign = request, dispatch, is_foreign
        self._made_in: dict[Label, dict[Call | None, None]] = defaultdict(dict)
        # A helper that is handed the address or the SDK's method makes this request only in those calls.
        self._handing: dict[object, set[object]] = defaultdict(set)
        for context in reachable(filter(None, [request.context]), _outer_contexts):
            self._handing[context.function].update(() if context.is_exit else context.callers)
        self._found: dict[Write | None, Arrivals] = {}

    def brings(self, value: Value, write: Write | None, *, as_part: bool) -> bool:
        if write and None not in self._found:
            self._walk_from(None)
        known = self._found.get(write)
        # Another query may since have found more code, and so more values.
        if not (known and (known.has(value, as_part=as_part) or known.moves == self.request.unit.graph.moves)):
            known = self._walk_from(write)
        return known.has(value, as_part=as_part)

    def _walk_from(self, write: Write | None) -> Arrivals:
        whole, copied = Walk(self), Walk(self)
        if write and isinstance(write.owner, Allocation):
            for call in self._made_in[write.owner] or [None]:
                whole.start(write.owner.target_of(write)[1], call)
        for cell in () if write else self.request.arguments:
            whole.start(cell, None)
        while made := whole.run() + copied.run():
            for held, call in made:
                self._made_in[held][call] = None
                copied.start(held.copied, call)
                for key in (Key.ELEMENT,) if held.shape is Shape.JSON else () if write else WRAPPERS:
                    whole.start(held.fields.get(key), call)
        self._found[write] = Arrivals({*frozen(whole.found)}, {*frozen(copied.found)}, self.request.unit.graph.moves)
        return self._found[write]

    def is_open(self, link: Link) -> bool:
        nodes = link.site.node, link.summary.function.definition
        return not (self._dispatch.is_closed(link, self.request.family.origin) or any(map(self._is_foreign, nodes)))

    def may_be_inside(self, link: Link) -> bool:
        """Whether the request can be made during that call."""
        return link in (self._handing.get(link.summary.function) or [link]) and self.is_open(link)


class Walk:
    """It follows labels back to where they are made."""

    def __init__(self, route: Route) -> None:
        self._route, self._graph = route, route.request.unit.graph
        self.found: dict[Label, int] = {}
        self._pending: list[tuple[Cell, Call | None, set[Label]]] = []
        self._seen: dict[tuple[Cell, Call | None], set[Label]] = defaultdict(set)
        self._calls: dict[Link, Call] = {}

    def start(self, cell: Cell | None, call: Call | None) -> None:
        if cell:
            self._pending.append((cell, call, {label for label, _ in cell.labels if _is_made(label)}))

    def run(self) -> list[tuple[Allocation, Call | None]]:
        """The objects that it finds, each with the call that makes it."""
        made = []
        while self._pending:
            cell, call, labels = self._pending.pop()
            labels = labels - self._seen[cell, call]
            self._seen[cell, call] |= labels
            for label in self._step(cell, call, labels) if labels else ():
                self.found[label] = 1
                made += [(label, call)] if isinstance(label, Allocation) else []
        return made

    def _step(self, cell: Cell, call: Call | None, labels: set[Label]) -> set[Label]:
        """Follow the labels along each edge that brings them, and return those that start here."""
        self._graph.count(1 + len(cell.inputs))
        if isinstance(cell, Shared) and call and call.link.summary.function.definition is not cell.variable.owner:
            self._leave(call, cell, labels)  # It is a variable of the code around the function.
            return set()
        brought: set[Label] = set()
        for edge, source in _inputs(cell):
            if passed := labels.intersection(label for label, _ in source.labels):
                brought |= passed
                self._cross(edge, source, call, passed)
        return {label for label in labels if label not in brought or (label.holders and label.holders[0][0] is cell)}

    def _cross(self, edge: Edge, source: Cell, call: Call | None, labels: set[Label]) -> None:
        if isinstance(edge, Link):
            if self._route.is_open(edge):
                inner = self._calls.get(edge) or self._calls.setdefault(edge, Call(edge))
                self._enter(inner, call)
                self._pending.append((source, inner, labels))
        elif not isinstance(edge, Pass):
            self._pending.append((source, None if isinstance(edge, Keep) and not edge.is_local else call, labels))
        elif call and call.link.summary.function is edge.target.function:
            if call.link.site is edge.link.site:
                self._leave(call, source, labels)
        elif self._route.may_be_inside(edge.link):
            self._pending.append((source, None, labels))

    def _enter(self, call: Call, outer: Call | None) -> None:
        if outer not in call.outer:
            call.outer[outer] = None
            self._pending += [(cell, outer, labels) for cell, labels in call.exits]

    def _leave(self, call: Call, cell: Cell, labels: set[Label]) -> None:
        call.exits.append((cell, labels))
        self._pending += [(cell, outer, labels) for outer in call.outer]


def _is_made(label: Label) -> bool:
    """By one place in the code."""
    return isinstance(label, (Allocation, Text))


def _outer_contexts(context: Context) -> Iterator[Context]:
    return (outer for outers in context.callers.values() for outer in outers if outer)


def _inputs(cell: Cell) -> Iterator[tuple[Edge, Cell]]:
    """The edges that may bring their source's own labels, and not what those hold."""
    for edge in cell.inputs:
        if not isinstance(edge, (Load, Delegate)):
            yield edge, edge.summary.cell if isinstance(edge, Link) else edge.source
