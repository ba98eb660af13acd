"""A file's variables and functions, and the search through them for the code that a value leads to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial

from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label, Supply, detour_of
from flake8_interactions.flow.heap import Allocation, Load
from flake8_interactions.flow.labels import Text
from flake8_interactions.flow.reach import CALLERS, FAR, IMPORTERS, NEAR
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.waiting import Body
from flake8_interactions.sources.languages import Language
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import strings_in

ASSIGNED = re.compile(r"""["'\]]*\s*(?::[^=\n]*|[+|?]*)=(?!=)|["'],\s*[\[{]""")  # Or `setdefault("name", [])`.


class Shared(Cell):
    """Every value of a variable, for the code that sees it from another function or file."""

    __slots__ = ("file", "first", "variable")

    def __init__(self, file: File, variable: ir.Variable) -> None:
        super().__init__()
        self.file, self.variable = file, variable
        self.first: Cell | None = None


class Capture(Edge):
    """Into a shared variable. The code that reads it has no part in the call that gave the value."""

    __slots__ = ()
    target: Shared

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        variable = self.target.variable
        if label.tracked:
            self.target.file.find_mentions(variable, label.tracked, detour_of(label))
            if variable.owner is None and isinstance(label, Allocation):
                label.exports[self.target.file, variable.name, None] = None
        graph.add(self.target, label, context if variable.owner else None, mask)

    def demand(self, graph: Graph, reach: int) -> None:
        super().demand(graph, reach | CALLERS)


class File(Unit):
    def __init__(self, graph: Graph, path: str, language: Language) -> None:
        super().__init__(graph, path, language)
        self.scope = ir.Scope(None, None)
        self.has_doubles = False  # It is a test, with a legacy name.
        self.suspects: list[Load] = []  # The reads of a legacy field.
        self.parses: list[Cell] = []  # The results of the calls that may parse JSON.
        self.names: list[Text] = []  # The legacy event names, and the endpoint's paths.
        self.top = Body(str, lambda _: None)
        self.bodies: dict[ir.Function | None, Body] = {None: self.top}
        self.shared: dict[ir.Variable, Shared] = {}
        self._written: dict[ir.Variable, Cell] = {}
        self.members: dict[str, int] = {}  # The names that hold tracked labels, with their reach.
        self._stores: set[str] = set()  # The names that are demanded.
        self._accesses: dict[tuple[str, bool], list[Cell]] = defaultdict(list)

    def export(self, name: str, of_class: str | None, reach: int, detour: int) -> None:
        """Find the other files that use a name of this one."""
        raise NotImplementedError

    def imported(self, node: ir.Node, specifier: str, member: str | None) -> Cell:
        raise NotImplementedError

    def note_import(self, node: ir.Import) -> None:
        raise NotImplementedError

    def fixture(self, node: ir.Node, name: str) -> Cell:
        """What pytest gives a parameter of this name."""
        raise NotImplementedError

    def import_all(self, specifier: str) -> None:
        raise NotImplementedError

    def supply_global(self, name: str, cell: Cell) -> None:
        """A name that the file does not declare."""
        raise NotImplementedError

    def fail(self, error: Exception) -> None:
        raise NotImplementedError

    @cached_property
    def code(self) -> str:
        """Without its comments."""
        raise NotImplementedError

    @cached_property
    def _outer_names(self) -> set[str]:
        lines = re.findall(r"global .*", self.code) + re.findall(r"nonlocal .*", self.code)
        return set(re.findall(r"\w+", " ".join(lines)))

    def is_reassignable(self, variable: ir.Variable) -> bool:
        """Whether another function than its own may assign it."""
        return variable.name in self._outer_names if self.language.declares_outer_names else not variable.is_constant

    def cell_of(self, variable: ir.Variable) -> Shared:
        cell = self.shared.get(variable)
        if cell is None:
            cell = self.shared[variable] = Shared(self, variable)
            if self.is_reassignable(variable):
                self.graph.copy(self.written_inside(variable), cell)
            if not variable.bindings:
                self.supply_global(variable.name, cell)
        return cell

    def written_inside(self, variable: ir.Variable) -> Cell:
        """What other functions than its own assign to it."""
        if variable not in self._written:
            self._written[variable] = Cell()
            Supply(self._written[variable], lambda _: self._wake_stores(self.bodies[variable.owner], variable.name))
        return self._written[variable]

    def find_mentions(self, variable: ir.Variable, reach: int, detour: int) -> None:
        self.bodies[variable.owner].wake(self, variable.name, detour)
        if variable.owner is None and reach & IMPORTERS:
            self.export(variable.name, None, reach, detour)

    def wake_member(self, name: str, reach: int, detour: int) -> None:
        self.top.wake(self, name, detour)
        known = self.members.get(name, 0)
        if known | reach != known:
            self.members[name] = known | reach
            for owner in self._accesses[name, False]:
                self.graph.demand(owner, reach & FAR)

    def find_stores(self, name: str) -> None:
        if name not in self._stores:
            self._stores.add(name)
            self._wake_stores(self.top, name)
            for owner in self._accesses[name, True]:
                self.graph.demand(owner, NEAR)

    def _wake_stores(self, body: Body, name: str) -> None:
        body.wake(self, name, 0, partial(_assigns, name))

    def note_access(self, name: str, owner: Cell, *, is_store: bool = False) -> None:
        self._accesses[name, is_store].append(owner)
        if reach := NEAR * (name in self._stores) if is_store else self.members.get(name):
            self.graph.demand(owner, reach & FAR)

    def has_string(self, part: str) -> bool:
        return any(part in p.source.code for p in self.programs) and any(part in string for string in self.strings)

    @cached_property
    def strings(self) -> list[str]:
        return [string for program in self.programs for string in strings_in(program) if " " not in string]

    def defer(self, outer: ir.Function | None, text: Callable[[], str], lower: Callable[[int], None]) -> Body:
        body = Body(text, lower)
        self.bodies[outer].inner.append(body)
        return body


def _assigns(name: str, text: str) -> bool:
    if text.lstrip().startswith("constructor"):  # Its parameters may be fields.
        return True
    end = 0
    while (start := text.find(name, end)) >= 0:
        end = start + len(name)
        if ASSIGNED.match(text, end):
            return True
    return False
