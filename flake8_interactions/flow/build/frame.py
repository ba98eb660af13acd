"""The state of lowering one function: which cell each variable has at this point, and what the branch knows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from flake8_interactions.flow.files import Capture, File
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, Load
from flake8_interactions.flow.labels import constant_in
from flake8_interactions.flow.summaries import Closure
from flake8_interactions.syntax import ir

N = TypeVar("N", bound=ir.Node)
# By variable, its cell. By a value's identity, its narrowed cell. By `Present`, the reads that found the field.
Changes = dict[Hashable, Any]
HANDLERS: dict[type[ir.Node], Callable[[Frame, Any], Cell]] = {}


class Present(NamedTuple):
    field: Hashable


class Outcome(NamedTuple):
    """What a condition gives, and what each of its branches knows."""

    value: Cell
    when_true: Changes
    when_false: Changes

    def negated(self) -> Outcome:
        return Outcome(Cell(), self.when_false, self.when_true)


class Jumps(NamedTuple):
    """The states at the `break` and `continue` statements of one loop or switch."""

    mark: int
    breaks: list[Changes]
    continues: list[Changes] | None


def lowers(*kinds: type[ir.Node]) -> Callable[[Callable[[Frame, N], Cell]], Callable[[Frame, N], Cell]]:
    def register(handler: Callable[[Frame, N], Cell]) -> Callable[[Frame, N], Cell]:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


class Frame:
    def __init__(self, file: File, closure: Closure | None, *, has_closures: bool = True) -> None:
        self.file, self.graph, self.closure = file, file.graph, closure
        self.function = closure.definition if closure else None
        self.has_closures = has_closures
        self.known: Changes = {}
        self.is_live = True  # Not after a `return` or the like.
        self.jumps: list[Jumps] = []
        self.loads: dict[Cell, Load] = {}  # Of each cell that holds a named field.
        self.outcomes: dict[Cell, Outcome] = {}  # Of each cell that holds a truth value.
        self.annotations: dict[ir.Variable, ir.Node] = {}
        self.owners: list[tuple[Allocation, Cell]] = []  # The literals and classes that are open, each with its `this`.
        self.result = Cell()
        self.returned: list[ir.Node] = []
        self.yielded: Allocation | None = None
        self.first_parameter: Cell | None = None
        self._identities: dict[Cell, Hashable] = {}
        self._trail: list[tuple[Hashable, Any]] = []

    def value(self, node: ir.Node | None) -> Cell:
        if node is None:
            return Cell()
        cell = self.graph.cells[node] = HANDLERS[type(node)](self, node)
        return cell

    # Variables, in static single assignment form

    def read(self, variable: ir.Variable) -> Cell:
        cell: Cell | None = self.known.get(variable)
        if cell is None:
            shared = cell = self.file.cell_of(variable)
            if shared.first and len(shared.inputs) == 1 and constant_in(shared.first):
                return shared.first
        return self.narrowed(cell)

    def assign(self, variable: ir.Variable, cell: Cell) -> None:
        is_own = variable.owner is self.function
        if self.has_closures or not is_own:
            shared = self.file.cell_of(variable)
            shared.first = shared.first or cell
            self.graph.connect(Capture(cell, shared))
            if self.file.is_reassignable(variable):
                cell = self._with_outer_writes(variable, cell) if is_own else self.graph.union(cell)
                if not is_own:
                    self.graph.copy(cell, self.file.written_inside(variable))
        self.set(variable, cell)

    def _with_outer_writes(self, variable: ir.Variable, cell: Cell) -> Cell:
        merged = self.graph.union(cell, self.file.written_inside(variable))
        if cell in self.loads:
            self.loads[merged] = self.loads[cell]
        return merged

    # Narrowing. Two reads of one field of one value have one identity.

    def identity(self, cell: Cell) -> Hashable:
        return self._identities.get(cell, cell)

    def identify(self, cell: Cell, identity: Hashable) -> Cell:
        self._identities[cell] = identity
        return cell

    def narrowed(self, cell: Cell) -> Cell:
        found: Cell = self.known.get(self._identities.get(cell, cell)) or cell
        return found

    def narrowing(self, cell: Cell, narrower: Cell) -> Changes:
        if cell in self.loads:
            self.loads[narrower] = self.loads[cell]
        return {self.identity(cell): self.identify(narrower, self.identity(cell))}

    # Branches

    def set(self, key: Hashable, value: Any) -> None:
        self._trail.append((key, self.known.get(key)))
        self.known[key] = value

    def apply(self, changes: Changes) -> None:
        for key, value in changes.items():
            self.set(key, value)

    def mark(self) -> int:
        return len(self._trail)

    def changes(self, mark: int) -> Changes:
        self.graph.steps += len(self._trail) - mark
        return {key: self.known[key] for key, _ in self._trail[mark:]}

    def history(self, mark: int) -> list[Changes]:
        """Each value that a variable has had since the mark, for a handler that may take over at any point."""
        return [{key: old} for key, old in self._trail[mark:] if old and isinstance(key, ir.Variable)]

    def undo(self, mark: int) -> Changes:
        if mark == len(self._trail):
            return {}
        changes = self.changes(mark)
        for key, old in reversed(self._trail[mark:]):
            self.known[key] = old
        del self._trail[mark:]
        return changes

    def branch(self, knowledge: Changes, node: ir.Node | None) -> tuple[Cell, Changes | None]:
        """The value of one arm, and what has changed at its end. None if it has no end."""
        mark, was_live = self.mark(), self.is_live
        self.is_live = True
        self.apply(knowledge)
        cell = self.value(node)
        changes, is_live, self.is_live = self.undo(mark), self.is_live, was_live
        return cell, changes if is_live else None

    def joined(self, arms: Sequence[Changes], *, keeps_narrowing: bool = True) -> Changes:
        """What is known after any of the arms."""
        if len(arms) == 1:
            return arms[0]
        found: Changes = {}
        for key in {key: None for arm in arms for key in arm}:
            before = self.known.get(key)
            values: list[Any] = [*dict.fromkeys(arm.get(key, before) for arm in arms)]
            if isinstance(key, ir.Variable):
                ends = ((arm, arm.get(key, before)) for arm in arms)
                cells = [*dict.fromkeys(arm.get(self.identity(cell)) or cell for arm, cell in ends if cell)]
                cells += [self.file.cell_of(key)] * (None in values and key.owner is not self.function)
                found[key] = cells[0] if len(cells) == 1 else self.graph.union(*cells) if cells else None
            elif None in values or before in values or not keeps_narrowing:
                found[key] = None if None in values else before
            elif isinstance(key, Present):
                found[key] = sum(values, ())
            else:
                found[key] = self.identify(self.graph.union(*values), key)
        return found

    def continue_after(self, arms: Sequence[Changes | None]) -> None:
        ends = [arm for arm in arms if arm is not None]
        self.is_live = self.is_live and bool(ends)
        if ends:
            self.apply(self.joined(ends, keeps_narrowing=len(ends) < len(arms)))
