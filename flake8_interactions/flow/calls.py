"""A call, and what it hands to whatever turns out to be called."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import NOWHERE, Action, Cell, Edge, Graph, Label, Watch, detour_of
from flake8_interactions.flow.heap import Allocation, Escape, Load, Name, Owner, Store, load
from flake8_interactions.flow.reach import BUILDERS, CALLERS, FILES, IMPORTERS, USERS, of_receiver
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Each, Key, Shape
from flake8_interactions.syntax import ir


class Arguments(NamedTuple):
    positional: Sequence[Cell] = ()
    keywords: Cell | None = None  # A record.
    rest: Cell | None = None  # Spread elements, whose positions are not known.

    def after(self, count: int) -> Arguments:
        return Arguments(self.positional[count:], self.keywords, self.rest)

    def cells(self) -> list[Cell]:
        return [cell for cell in (*self.positional, self.keywords, self.rest) if cell]


class Callee(Owner):
    """A label that can be called."""

    __slots__ = ()
    is_function = True  # Unknown code that is handed it is taken to call it.

    def call(self, site: Site, context: Context | None) -> None:
        raise NotImplementedError


Model = Callable[["Site"], None]


class Site(Edge, Escape):
    """A call. Nothing is linked until an argument or the callee is tracked, or the result is demanded."""

    def __init__(
        self, unit: Unit, function: object, node: ir.Node, callee: Cell, arguments: Arguments, target: Cell
    ) -> None:
        self.source, self.target, self.unit, self.graph = callee, target, unit, unit.graph
        self.function, self.node, self.arguments = function, node, arguments
        self.root = self  # The call in the code, for which a model has made this one.
        self.linked: set[object] = set()
        self.reach = 0
        self.detour = 0  # The least of its arguments, if one is of the API.
        self.is_resolved = False
        self.is_explained = False  # Unknown code is called, but we know what it gives.
        self.takes_accepted = False  # The result is not the callee's, but those of its arguments that it holds for.
        self.types = -1  # A mask for the API's values among the arguments.

    def start(self) -> Cell:
        self.graph.connect(self)
        for cell in self.arguments.cells():
            self.graph.watch(cell, self._given)
        return self.target

    def _given(self, label: Label, context: Context | None, mask: int) -> None:
        if label.tracked and detour_of(label) < self.detour:
            self.detour, self.reach = detour_of(label), 0
        if label.tracked & CALLERS:
            self._activate(of_receiver(label.tracked) & ~(USERS * label.has_address))

    def demand(self, graph: Graph, reach: int) -> None:
        self._activate(reach & ~(IMPORTERS | USERS))

    def _activate(self, reach: int) -> None:
        graph = self.graph
        if self.reach | reach != self.reach:
            if reach & ~self.reach & FILES:
                graph.defaults.append(self._default)
            if not self.reach:
                graph.replay(self)
            self.reach |= reach
            super().demand(graph, reach)

    def _default(self) -> None:
        if not self.is_resolved:
            self.receive(self.graph, self.unit.unknown(self.node), None, 1)

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Callee) and (self.reach or label.tracked):
            self.is_resolved = True
            label.call(self, context)

    def is_new(self, key: object) -> bool:
        """Whether no call for this place in the code has seen the key, which keeps models from calling in circles."""
        is_new = key not in self.root.linked
        self.root.linked.add(key)
        return is_new

    # What a model is made of.

    def argument(self, position: int) -> Cell:
        positional = self.arguments.positional
        return positional[position] if position < len(positional) else self.arguments.rest or Cell()

    def argument_node(self, position: int) -> ir.Node | None:
        nodes = self.node.arguments if isinstance(self.node, ir.Call) and self.root.node is self.node else ()
        is_own = position < len(nodes) and self.graph.cells.get(nodes[position]) is self.argument(position)
        return nodes[position] if is_own else None

    def keyword(self, name: str) -> Cell:
        return load(self.graph, self.arguments.keywords, name) if self.arguments.keywords else Cell()

    def give(self, *cells: Cell) -> None:
        for cell in cells:
            self.graph.copy(cell, self.target)

    def on(self, cell: Cell, action: Action) -> None:
        """The result depends on the cell, in the way that the action works out."""
        self.graph.connect(Watch(cell, self.target, action))

    def make(self, shape: Shape, key: Name = Key.ELEMENT, *values: Cell) -> Allocation:
        made = Allocation(shape, self.node, self.unit, self.function)
        for value in values:
            made.write(key, value, self.node)
        return made

    def listed(self, *elements: Cell) -> Cell:
        return self.graph.cell(self.make(Shape.LIST, Key.ELEMENT, *elements))

    def row(self, *columns: Cell) -> Cell:
        made = self.make(Shape.LIST, Key.ELEMENT, *columns)
        made.positions, made.is_level = columns, False
        return self.graph.cell(made)

    def elements(self, cell: Cell, key: Name | int | Each | None = None, token: ir.Node | None = None) -> Cell:
        target = Cell()
        self.graph.connect(Load(cell, target, Each(self.node) if key is None else key, self.node, token))
        return target

    def store(self, owner: Cell, key: Name, position: int, key_node: ir.Node | None = None) -> None:
        value, value_node = self.argument(position), self.argument_node(position)
        Store(self.unit, self.function, owner, key, value, self.node, key_node, value_node)

    def derived(self, callee: Cell, arguments: Arguments, target: Cell | None = None) -> Site:
        site = Site(self.unit, self.function, self.node, callee, arguments, target or Cell())
        site.root, site.types = self.root, self.types
        return site

    def invoke(self, callee: Cell, *positional: Cell) -> Cell:
        return self.derived(callee, Arguments(positional)).start()

    def call_back(self, candidates: Cell, arguments: Arguments, target: Cell | None = None) -> Site:
        """Call the functions among the values, as code that we cannot see is taken to."""
        functions = Cell()

        def take(label: Label, context: Context | None, mask: int) -> None:
            if isinstance(label, Callee) and label.is_function:
                self.graph.put(functions, label, context)

        self.graph.watch(candidates, take)
        site = self.derived(functions, arguments, target)
        site.is_resolved = True
        site.start()
        return site


class MethodSite(Site):
    """`receiver.name(...)`: the receiver's own method, or a builtin one, for which there is a model."""

    is_own = False  # No builtin type has a method of its name.

    def __init__(
        self,
        unit: Unit,
        function: object,
        node: ir.Node,
        receiver: Cell,
        arguments: Arguments,
        name: str,
        model: Model | None,
    ) -> None:
        super().__init__(unit, function, node, receiver, arguments, Cell())
        self.name, self.model = name, model
        self._owners: Cell | None = None
        self.receiver = NOWHERE  # The receivers that have no such method of their own.
        unit.note_access(name, receiver)

    def demand(self, graph: Graph, reach: int) -> None:
        """An object of the project's that gives a part of a request may be handed in from another file."""
        self._activate(reach & ~(USERS if reach & BUILDERS and self.is_own else IMPORTERS | USERS))

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        is_owner = isinstance(label, Owner)
        if isinstance(label, Owner) and label.defines(self.name):
            self.is_resolved = True
            if self._owners is None:
                self._owners = Cell()
                self.derived(load(graph, self._owners, self.name), self.arguments, self.target).start()
            graph.put(self._owners, label, context, mask)
        if (self.reach or label.tracked) and (not isinstance(label, Owner) or label.is_builtin(self.name)):
            self.is_resolved |= is_owner or not self.arguments.cells()
            if isinstance(label, Allocation):
                label.note_use(self.name, self.node)
            if self.receiver is NOWHERE:
                self.receiver = Cell()
                if self.model:
                    self.model(self)
            graph.put(self.receiver, label, context, mask)


class Partial(Allocation, Callee):
    """`partial(f, a)`, `f.bind(a)`, or the handler that a table has for some types of event."""

    def __init__(self, node: ir.Node, unit: Unit, callee: Cell, arguments: Arguments, types: int = -1) -> None:
        super().__init__(Shape.DEFINITION, node, unit)
        self.callee, self.arguments, self.types = callee, arguments, types
        for cell in callee, *arguments.cells():
            self.write(Key.ELEMENT, cell, node, is_local=False)

    def call(self, site: Site, context: Context | None) -> None:
        if not site.is_new(self):
            return
        given, own = site.arguments, self.arguments
        keywords = own.keywords or given.keywords
        if own.keywords and given.keywords:
            keywords = site.graph.cell(site.make(Shape.RECORD, Key.ALL, own.keywords, given.keywords))
        inner = site.derived(self.callee, Arguments((*own.positional, *given.positional), keywords, given.rest))
        inner.target, inner.types = site.target, site.types & self.types
        inner.start()
