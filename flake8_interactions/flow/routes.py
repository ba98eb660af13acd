"""Which of the values in a cell come to one request, by a way that a run of the program can take.

What a shared helper such as `without_none(record)` makes is one object, with the keys of all its callers' records, and
`self.build()` gives what the method of any subclass does. So the edges are walked backward from the request. A walk
that has entered a function by one call leaves it by the same, and it passes no call that serves another provider.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from flake8_interactions import limits, schema
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.dispatch import Dispatch
from flake8_interactions.flow.facts import reachable
from flake8_interactions.flow.files import Capture
from flake8_interactions.flow.graph import Cell, Edge, Label
from flake8_interactions.flow.heap import Allocation, Delegate, Keep, Load
from flake8_interactions.flow.labels import frozen
from flake8_interactions.flow.origins.requests import BODY_KEYS, Request
from flake8_interactions.flow.summaries import Link, Pass
from flake8_interactions.flow.values import Key, Shape, Value, Write
from flake8_interactions.syntax import ir

Stack = tuple[Link, ...]  # The calls that the walk is inside, innermost last.


class Route:
    def __init__(self, request: Request, dispatch: Dispatch, is_foreign: Callable[[ir.Node], bool]) -> None:
        self._request, self._graph = request, request.unit.graph
        self._dispatch, self._is_foreign = dispatch, is_foreign
        self._made_in: dict[Allocation, dict[Stack, None]] = defaultdict(dict)
        # A helper that is handed the address or the SDK's method makes this request only in those calls.
        self._handing: dict[object, set[object]] = defaultdict(set)
        for context in reachable(filter(None, [request.context]), _outer_contexts):
            self._handing[context.function].update(() if context.is_exit else context.callers)
        self._found: dict[Write | None, Collection[Value]] = {}

    def values(self, write: Write | None) -> Collection[Value]:
        if write not in self._found:
            if write is None:
                starts = [(cell, ()) for cell in self._request.arguments]
                self._found[write] = self._walk(starts, (*BODY_KEYS, *schema.NESTED_REQUESTS))
            else:
                assert isinstance(write.owner, Allocation)
                self.values(None)
                cell, stacks = write.owner.target_of(write)[1], self._made_in[write.owner] or [()]
                self._found[write] = self._walk([(cell, stack) for stack in stacks], ())
        return self._found[write]

    def _walk(self, starts: Sequence[tuple[Cell, Stack]], wrappers: tuple[str, ...]) -> Collection[Value]:
        found: dict[Label, int] = {}
        seen: dict[tuple[Cell, Stack], set[Label]] = defaultdict(set)
        pending = [(cell, stack, {*cell.held()}) for cell, stack in starts]
        for cell, stack, labels in pending:
            labels -= seen[cell, stack]
            seen[cell, stack] |= labels
            made = set(labels)
            for edge, source in _inputs(cell) if labels else ():
                self._graph.count(1 + len(source.labels))
                passed = labels.intersection(label for label, _ in source.labels)
                made -= {label for label in passed if not (label.holders and label.holders[0][0] is cell)}
                if passed and (onward := self._across(edge, stack)) is not None:
                    pending.append((source, onward, passed))
            for label in made:
                found[label] = 1
                if isinstance(label, Allocation):
                    self._made_in[label][stack] = None
                    keys = (Key.ELEMENT,) if label.shape is Shape.JSON else wrappers
                    inside = filter(None, (label.copied, *map(label.fields.get, keys)))
                    pending += [(inner, stack, {*inner.held()}) for inner in inside]
        return set(frozen(found))

    def _across(self, edge: Edge, stack: Stack) -> Stack | None:
        """The stack at the edge's source. None if no value for this request comes that way."""
        if isinstance(edge, Link):
            return None if self._is_closed(edge) else (*stack, edge)[-limits.CALLS_APART :]
        if isinstance(edge, Pass):
            function = edge.target.function
            for depth in reversed(range(len(stack))):  # An inner function may use the parameter of an outer one.
                if stack[depth].summary.function is function:
                    return stack[:depth] if stack[depth].site is edge.link.site else None
            is_handing = edge.link in (self._handing.get(function) or [edge.link])
            return () if is_handing and not self._is_closed(edge.link) else None
        is_global = isinstance(edge, Capture) and edge.target.variable.owner is None
        return () if is_global or (isinstance(edge, Keep) and not edge.is_local) else stack

    def _is_closed(self, link: Link) -> bool:
        nodes = link.site.node, link.summary.function.definition
        return self._dispatch.is_closed(link, self._request.family.origin) or any(map(self._is_foreign, nodes))


def _outer_contexts(context: Context) -> Iterator[Context]:
    return (outer for outers in context.callers.values() for outer in outers if outer)


def _inputs(cell: Cell) -> Iterator[tuple[Edge, Cell]]:
    """The edges that may bring their source's own labels, and not what those hold."""
    for edge in cell.inputs:
        if not isinstance(edge, (Load, Delegate)):
            yield edge, edge.summary.cell if isinstance(edge, Link) else edge.source
