"""Functions. Each is lowered once, and its callers share one summary for each label they pass."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain

from flake8_interactions import limits
from flake8_interactions.flow.api import ALL, ApiLabel, Family
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context, together
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label, Supply, Watch
from flake8_interactions.flow.heap import Allocation, Relay, load
from flake8_interactions.flow.instances import Class
from flake8_interactions.flow.labels import NONE, Text
from flake8_interactions.flow.reach import (
    CALLERS,
    CARRIES,
    FILES,
    HOLDER,
    NEAR,
    OWN,
    USERS,
)
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import only_value


class Parameter(Cell):
    __slots__ = ("contexts", "function", "has_unknown", "name", "node")

    def __init__(self, function: Closure, node: ir.Parameter) -> None:
        super().__init__()
        self.function, self.node = function, node
        self.name = node.target.name if isinstance(node.target, ir.Name) else None
        self.has_unknown = False
        self.contexts: dict[tuple[Label, int], Context] = {}
        Supply(self, self._find_callers)

    def _find_callers(self, reach: int) -> None:
        if reach & CALLERS:
            self.function.track(reach & ~USERS | OWN | HOLDER)
            if reach & FILES:
                self.function.unit.graph.defaults.append(self._default)

    def _default(self) -> None:
        function, unit = self.function, self.function.unit
        owner = function.owner if function.definition.name == unit.language.constructor else None
        if not self.has_unknown and (not self.labels or (owner or function).is_exposed()):
            self.has_unknown = True
            unit.graph.put(self, unit.unknown(self.node))


class Summary:
    """What a function gives back: to every caller, and to those that pass a certain label."""

    def __init__(self, function: Closure) -> None:
        self.function, self.cell, self.shared = function, Cell(), Cell()
        self.by_context: dict[Context, dict[Label, int]] = {}
        function.unit.graph.connect(Watch(self.cell, self.shared, self._leave))

    def _leave(self, label: Label, context: Context | None, mask: int) -> None:
        function, graph = self.function, self.function.unit.graph
        if context is None or context.function is not function or context.is_exit:
            graph.add(self.shared, label, context, mask)
            if label.tracked & (OWN | CARRIES) and self is function.result and not function.is_lent(label):
                function.has_address |= label.has_address and label.holders is None
                function.track(label.tracked | OWN)
            return
        self.by_context.setdefault(context, {})[label] = mask
        graph.count(len(context.callers))
        for link, outers in context.callers.items():
            if isinstance(link, Link) and link.summary is self:
                for outer in outers:
                    graph.put(link.target, label, outer or link.outer, mask)


class Link(Relay):
    """One call of one function. As an edge, it brings back what every caller gets."""

    __slots__ = ("exit", "lends", "passes", "site", "summary")
    heeds_reach = True

    def __init__(self, site: Site, summary: Summary, outer: Context | None) -> None:
        super().__init__(summary.shared, site.target, outer)
        self.site, self.summary = site, summary
        self.passes: list[Pass] = []
        self.exit = Context(summary.function, site.graph.count)
        self.exit.callers[self] = {}
        self.lends = False  # It passes a value of the API, so a search that starts at that value comes back this way.

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        function = self.summary.function
        if not self.lends and self.passes and isinstance(label, ApiLabel) and function.is_lent(label):
            return
        is_passed_on = context and context.is_exit and not self.lends
        is_made = isinstance(label, Allocation) and (label.function is function or is_passed_on)
        if self.outer is None and is_made and self.passes:
            graph.add(self.target, label, self.exit, mask)
        else:
            is_kept = context is None or context.is_exit or _is_inside(self.site.function, context.function)
            label = label.returned_at(self.site.node) if isinstance(label, ApiLabel) else label
            super().receive(graph, label, context if is_kept else None, mask)

    def demand(self, graph: Graph, reach: int) -> None:
        """The result of this call depends on no other caller."""
        super().demand(graph, reach & ~CALLERS)
        self.pull(graph)

    def pull(self, graph: Graph) -> None:
        for edge in self.passes:
            if edge.target.demanded:
                edge.demand(graph, edge.target.demanded)


class Pass(Edge):
    """From an argument to its parameter."""

    __slots__ = ("link",)
    target: Parameter

    def __init__(self, source: Cell, target: Parameter, link: Link) -> None:
        self.source, self.target, self.link = source, target, link

    def demand(self, graph: Graph, reach: int) -> None:
        outer = self.link.target.demanded | NEAR * self.link.lends
        if reach & CALLERS or outer:
            super().demand(graph, reach | outer & CALLERS)

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if not (label.tracked & CALLERS or self.target.demanded):
            return
        outer = self.link.outer
        if not (outer and context) or together(outer, context, partial(self.receive, graph, label, context, mask)):
            self._enter(graph, label, context, mask)

    def _enter(self, graph: Graph, label: Label, outer: Context | None, mask: int) -> None:
        parameter, link = self.target, self.link
        if link.site.types != -1 and isinstance(label, ApiLabel) and label.role is Role.EVENT:
            mask &= link.site.types | ~ALL
        # One caller's test of a type says nothing of another's value.
        types = mask & ALL if isinstance(label, ApiLabel) else 0
        if (label, types) not in parameter.contexts and len(parameter.contexts) >= limits.LABELS_APART and label.kind:
            label, types = graph.twin(parameter, label), 0
        context = parameter.contexts.get((label, types)) or parameter.contexts.setdefault(
            (label, types), Context(parameter.function, graph.count, label, keeps_results=isinstance(label, Text))
        )
        outers = context.callers.setdefault(link, {})
        if outer not in outers:
            outers[outer] = None
            for result, types in link.summary.by_context.get(context, {}).items():
                graph.put(link.target, result, outer or link.outer, types)
            graph.tasks += context.blocked
            context.blocked.clear()
        graph.put(parameter, label, context, mask)
        if isinstance(label, ApiLabel):
            parameter.function.families.add(label.family)
        if label.tracked & CARRIES and not link.lends:
            link.lends = True
            parameter.function.is_lender = True
            link.pull(graph)
            graph.replay(link)


def _is_inside(function: object, outer: object) -> bool:
    while isinstance(function, Closure) and function is not outer:
        function = function.function
    return function is outer


class Closure(Allocation, Callee):
    """It is tracked once its result is, or once a parameter is demanded: then its callers must be found."""

    result: Summary
    accepted: Summary  # Its first argument, where it returns something true.

    def __init__(
        self, node: ir.Function, unit: Unit, outer: object, owner: Allocation | None, build: Callable[[Closure], None]
    ) -> None:
        super().__init__(Shape.DEFINITION, node, unit, outer)
        self.definition, self.owner = node, owner
        if isinstance(owner, Class):
            owner.lowerings.append(partial(self.lower, 0))
        self.parameters: list[Parameter] = []
        self.flag: Parameter | None = None
        self.by_flag: dict[bool | None, Summary] = {}
        self.links: list[Link] = []
        self.is_lender = False  # It has been passed a value of the API, or the address, or what holds one.
        self.families: set[Family] = set()  # Of the API's values that it has been passed.
        self._build: Callable[[Closure], None] | None = build

    def is_lent(self, label: object) -> bool:
        """Whether it stems from an argument, though its context has been lost on the way through an object."""
        if isinstance(label, ApiLabel):
            url = label.family.origin.url
            return label.family in self.families or bool(self.is_lender and url and not self.definition.contains(url))
        return isinstance(label, Allocation) and bool(self.is_lender and label.tracked & CARRIES)

    def lower(self, detour: int) -> None:
        if build := self._build:
            self._build, self.detour = None, detour
            self.result, self.accepted = Summary(self), Summary(self)
            build(self)

    def call(self, site: Site, context: Context | None) -> None:
        if (self, context, site) in site.linked:
            return
        outer = site.function.detour if isinstance(site.function, Closure) else 0
        detour = self.unit.detour_into(lambda: self.definition.source, site.detour or outer) if self._build else 0
        if detour is None:
            site.receive(site.graph, site.unit.unknown(site.node), context, 1)
            return
        site.linked.add((self, context, site))
        self.lower(detour)
        summary = self.accepted if site.takes_accepted else self.by_flag.get(self._flag_at(site), self.result)
        link = Link(site, summary, context)
        self.links.append(link)
        for position, parameter in enumerate(self.parameters):
            for cell in self._arguments_for(site, position, parameter):
                link.passes.append(Pass(cell, parameter, link))
                site.graph.connect(link.passes[-1])
        site.graph.connect(link)

    def _flag_at(self, site: Site) -> bool | None:
        """Whether the call sets the flag, if its text shows that."""
        call, flag = site.node, self.flag
        if not (flag and isinstance(call, ir.Call)) or call.name != self.definition.name or site.arguments.rest:
            return None
        entries = call.keywords.entries if call.keywords else ()
        named = (
            e.value if isinstance(e, ir.Entry) else e for e in entries if getattr(e, "name", flag.name) == flag.name
        )
        given = next(chain(call.arguments[self.parameters.index(flag) :], named), flag.node.default)
        if given is None or isinstance(given, ir.Constant):
            return bool(given and given.value)
        given = only_value(given) or given
        return True if isinstance(given, ir.Class) or (isinstance(given, ir.Record) and given.entries) else None

    def _arguments_for(self, site: Site, position: int, parameter: Parameter) -> list[Cell]:
        positional, keywords, rest = site.arguments
        if parameter.node.passing is ir.Passing.REST:
            made = site.make(Shape.LIST, Key.ELEMENT, *positional[position:], *filter(None, [rest]))
            made.positions = positional[position:]
            return [site.graph.cell(made)]
        if parameter.node.passing is ir.Passing.KEYWORDS:
            made = site.make(Shape.RECORD)
            made.hidden = [other.name for other in self.parameters[:position] if other.name]
            if keywords:
                made.write(Key.ALL, keywords, site.node)
            return [site.graph.cell(made)]
        is_named_only = any(other.node.passing is ir.Passing.REST for other in self.parameters[:position])
        if position < len(positional) and not is_named_only:
            return [positional[position]]
        found = [rest] if rest and not is_named_only else []
        if keywords and parameter.name:
            found.append(load(site.graph, keywords, parameter.name))
        return found or [site.graph.cell(NONE)] * (parameter.node.default is None)


def closures_of(graph: Graph, function: ir.Node) -> list[Closure]:
    cell = graph.cells.get(function)
    return [label for label in (cell.held() if cell else ()) if isinstance(label, Closure)]
