"""Cells, the edges between them, and the worklist that moves labels along those.

A tracked label goes forward along every edge. Any other stays where it is made, until a cell further on is demanded:
demand goes backward, and is remembered, so each backward query is answered once.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Sequence

from flake8_interactions import limits
from flake8_interactions.findings import OverworkError
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.reach import ANYWHERE, CARRIES, DEMANDS, FAR, NEARBY, USERS
from flake8_interactions.flow.values import Shape, Value
from flake8_interactions.syntax import ir


class Label:
    """One of the things that a cell may hold."""

    __slots__ = ()
    tracked = 0
    holders: list[tuple[Cell, Context | None]] | None = None  # Kept by labels that may come to be tracked.
    detour = 0  # Of a function that is tracked to find its callers.
    kind: Hashable = None  # Labels of one kind, unless it is None, can stand in for each other in a crowded cell.
    has_address = False  # It is the endpoint's address, a constant with that in it, or a function that returns it.
    shape: Shape | None = None  # Of an object.
    is_void = False  # Rules do not see it. It may have stood for the result of a call that gives something else.

    def frozen(self, mask: int) -> Value:
        raise NotImplementedError

    def merge_into(self, twin: Label) -> None:
        """The twin stands in for it from here on."""


def detour_of(label: Label) -> int:
    if label.tracked & USERS:
        return NEARBY if label.has_address else ANYWHERE
    return NEARBY if label.tracked & CARRIES and label.holders is None else label.detour


class Cell:
    """A place that holds values. Each label comes with a context, and with a mask of the types it can still have."""

    __slots__ = ("demanded", "edges", "inputs", "labels", "twins")

    def __init__(self) -> None:
        self.labels: dict[tuple[Label, Context | None], int] = {}
        self.edges: list[Edge] = []
        self.inputs: list[Edge] = []
        self.demanded = 0
        self.twins: dict[Hashable, Label] | None = None

    def held(self) -> dict[Label, int]:
        """Its labels in any context."""
        found: dict[Label, int] = {}
        for (label, _), mask in self.labels.items():
            found[label] = found.get(label, 0) | mask
        return found


NOWHERE = Cell()


class Edge:
    """It copies labels. A subclass does something else with them, and must bear getting the same one again."""

    __slots__ = ("source", "target")
    heeds_reach = True  # Else it does the same with a tracked label, however far that is tracked.

    def __init__(self, source: Cell, target: Cell) -> None:
        self.source, self.target = source, target

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if label.tracked or self.target.demanded:
            graph.put(self.target, label, context, mask)

    def demand(self, graph: Graph, reach: int) -> None:
        graph.demand(self.source, reach)


Action = Callable[[Label, Context | None, int], None]


class Watch(Edge):
    """It hands labels to a function, which may add to the target."""

    __slots__ = ("action",)

    def __init__(self, source: Cell, target: Cell, action: Action) -> None:
        self.source, self.target, self.action = source, target, action

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        self.action(label, context, mask)


class Supply(Edge):
    """It has no source: when its target is demanded, a function finds the code that fills it."""

    __slots__ = ("action",)

    def __init__(self, target: Cell, action: Callable[[int], object]) -> None:
        self.source, self.target, self.action = NOWHERE, target, action
        target.inputs.append(self)

    def demand(self, graph: Graph, reach: int) -> None:
        self.action(reach)


class Graph:
    def __init__(self, *, is_retry: bool = False) -> None:
        self._base_steps = limits.RETRY_STEPS if is_retry else limits.BASE_STEPS
        # In a retry, lowering an expression uses steps up. Otherwise it earns them.
        self._steps_per_node = -limits.STEPS_PER_NODE if is_retry else limits.STEPS_PER_NODE
        self.cells: dict[ir.Node, Cell] = {}  # Of each expression that has been lowered.
        self.loads: dict[tuple[Cell, object], Cell] = {}
        self.notes: list[object] = []  # What the facts are made from, once nothing moves.
        self.tasks: deque[Callable[[], object]] = deque()
        self.later: list[Callable[[], object]] = []  # These rest on what has not arrived, so they wait for the rest.
        self.defaults: list[Callable[[], object]] = []  # Last of all, these take what is still empty for unknown.
        self.decisions: deque[Callable[[], object]] = deque()  # These make queries of their own.
        self.steps = 0
        self.moves = 0  # How often it has been solved with something to do.
        self._deliveries: deque[tuple[Sequence[Edge], Label, Context | None, int]] = deque()
        self._demands: list[tuple[Cell, bool]] = []

    def cell(self, label: Label, mask: int = 1) -> Cell:
        cell = Cell()
        self.put(cell, label, None, mask)
        return cell

    def union(self, *sources: Cell) -> Cell:
        cell = Cell()
        for source in sources:
            self.connect(Edge(source, cell))
        return cell

    def connect(self, edge: Edge) -> None:
        source, target = edge.source, edge.target
        source.edges.append(edge)
        target.inputs.append(edge)
        if target.demanded:
            edge.demand(self, target.demanded)
        if source.labels:
            self.replay(edge)

    def copy(self, source: Cell, target: Cell) -> None:
        self.connect(Edge(source, target))

    def watch(self, source: Cell, action: Action) -> None:
        """The action gets what arrives, and demands nothing."""
        edge = Watch(source, source, action)
        source.edges.append(edge)
        if source.labels:
            self.replay(edge)

    def replay(self, edge: Edge) -> None:
        edges = (edge,)
        for (label, context), mask in edge.source.labels.items():
            self._deliveries.append((edges, label, context, mask))

    def add(self, cell: Cell, label: Label, context: Context | None = None, mask: int = 1) -> None:
        if label.tracked or cell.demanded:
            self.put(cell, label, context, mask)

    def put(self, cell: Cell, label: Label, context: Context | None = None, mask: int = 1) -> None:
        labels = cell.labels
        known = labels.get((label, context))
        if known is None and len(labels) >= limits.LABELS_APART:
            if label.kind is not None:
                label = self.twin(cell, label)
            # It is held once for all callers, unless it is the argument itself or tells where a request goes.
            if context and context.label is not label and not (label.has_address or context.keeps_results):
                context = None
            known = labels.get((label, context))
        if known is None:
            if label.holders is not None:
                label.holders.append((cell, context))
        elif known | mask == known:
            return
        else:
            mask |= known
        labels[label, context] = mask
        if cell.edges:
            self._deliveries.append((cell.edges, label, context, mask))

    def twin(self, cell: Cell, label: Label) -> Label:
        """The first label of its kind that came to the cell once that was crowded."""
        cell.twins = cell.twins or {}
        twin = cell.twins.setdefault(label.kind, label)
        if twin is not label:
            label.merge_into(twin)
        return twin

    def resend(self, label: Label, *, was_tracked: bool) -> None:
        """The label is tracked further than it was."""
        for cell, context in label.holders or ():
            edges = [edge for edge in cell.edges if edge.heeds_reach] if was_tracked else cell.edges
            self._deliveries.append((edges, label, context, cell.labels[label, context]))

    def demand(self, cell: Cell, reach: int) -> None:
        reach &= DEMANDS
        if cell.demanded | reach != cell.demanded:
            self._demands.append((cell, not cell.demanded))
            cell.demanded |= reach

    def ask(self, cell: Cell, reach: int = FAR) -> dict[Label, int]:
        """Everything that can reach the cell."""
        self.demand(cell, reach)
        self.solve()
        self.count(len(cell.labels))
        return cell.held()

    def solve(self) -> None:
        deliveries, demands = self._deliveries, self._demands
        self.moves += bool(deliveries or demands or self.tasks)
        while True:
            if deliveries:
                edges, label, context, mask = deliveries.popleft()
                for edge in edges:
                    edge.receive(self, label, context, mask)
                self.count(len(edges))
            elif demands:
                cell, is_first = demands.pop()
                for edge in cell.inputs:
                    edge.demand(self, cell.demanded)
                    if is_first and edge.source.labels:
                        self.replay(edge)
                self.count(len(cell.inputs))
            elif self.tasks:
                self.tasks.popleft()()
                self.count(1)
            elif queue := self.later or self.defaults:
                waiting = queue.copy()
                queue.clear()
                for task in waiting:
                    task()
                self.count(len(waiting))
            else:
                return

    def count(self, steps: int) -> None:
        """All work passes here."""
        self.steps += steps
        if self.steps > self._base_steps + self._steps_per_node * len(self.cells):
            raise OverworkError("following its values takes more than the limit on work")
