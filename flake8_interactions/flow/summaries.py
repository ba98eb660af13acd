"""Functions and classes. A function is lowered once, and its callers share one summary for each label they pass."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import chain

from flake8_interactions import limits
from flake8_interactions.flow.api import ALL, ApiLabel, Family
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context, together
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label, Supply, Watch
from flake8_interactions.flow.heap import Allocation, Keep, Load, Name, Relay, default_to_unknown, load
from flake8_interactions.flow.labels import NONE, Text, path_in
from flake8_interactions.flow.reach import (
    CALLERS,
    CARRIES,
    FAR,
    FILES,
    HOLDER,
    IMPORTERS,
    NEAR,
    OWN,
    of_holder,
)
from flake8_interactions.flow.roles import BODY_ROLES, Role
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import only_value

DUMPS = ("model_dump", "model_dump_json", "dict")
RESHAPERS = re.compile(r"\b(?:model|root)_validator\b")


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
            self.function.track(reach | OWN | HOLDER)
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
                function.has_address |= path_in(label) is not None
                function.track(label.tracked | OWN)
            return
        self.by_context.setdefault(context, {})[label] = mask
        graph.count(len(context.callers))
        for link, outers in context.callers.items():
            if isinstance(link, Link) and link.summary is self:
                for outer in outers:
                    graph.put(link.target, label, outer or link.outer, mask)


class Exit(Context):
    __slots__ = ("link",)

    def __init__(self, link: Link) -> None:
        super().__init__(link.summary.function, link.site.graph.count)
        self.link = link
        self.callers[link] = {}

    def withholds(self, label: object) -> bool:
        return not self.link.lends and self.link.summary.function.is_lent(label)


class Link(Relay):
    """One call of one function. As an edge, it brings back what every caller gets."""

    __slots__ = ("exit", "lends", "passes", "site", "summary")
    heeds_reach = True

    def __init__(self, site: Site, summary: Summary, outer: Context | None) -> None:
        super().__init__(summary.shared, site.target, outer)
        self.site, self.summary = site, summary
        self.passes: list[Pass] = []
        self.exit = Exit(self)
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
        outer, owner = self.link.outer, self.target.function.owner
        if outer and context and not together(outer, context, partial(self.receive, graph, label, context, mask)):
            return
        if owner and owner.node and label.made_at and self.link.site.root is not self.link.site:
            graph.demand(self.link.site.source, NEAR)
            graph.later.append(partial(self._enter_unless_for_a_sibling, graph, label, context, mask))
        else:
            self._enter(graph, label, context, mask)

    def _enter_unless_for_a_sibling(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if not self._is_for_a_sibling(label):
            self._enter(graph, label, context, mask)

    def _is_for_a_sibling(self, label: Label) -> bool:
        """In `provider.read(provider.send())`, each provider is handed only what it has made itself."""
        owner, made = self.target.function.owner, label.made_at
        callees = self.link.site.source.labels
        if not owner or not made or len(callees) < 2:
            return False
        lineage = owner.lineage() if isinstance(owner, Class) else [owner]
        rivals = [callee.owner for callee, _ in callees if isinstance(callee, Closure) and callee.owner not in lineage]
        owner.unit.graph.count(len(rivals))
        return max((_closeness(rival, made) for rival in rivals if rival), default=0) > max(
            _closeness(ancestor, made) for ancestor in lineage
        )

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
            graph.tasks += link.exit.blocked
            link.exit.blocked.clear()


def _is_inside(function: object, outer: object) -> bool:
    while isinstance(function, Closure) and function is not outer:
        function = function.function
    return function is outer


def _closeness(owner: Allocation, node: ir.Node) -> int:
    """Whether the node is inside the definition, or in a function that it names as a member, or else in its file."""
    if owner.node is None:
        return 0
    names = (entry.value for entry in owner.node.children if isinstance(entry, ir.Entry))
    members = (binding.parent for name in names if isinstance(name, ir.Name) for binding in name.variable.bindings)
    is_inside = any(member and member.contains(node) for member in (owner.node, *members))
    return is_inside + (owner.node.program is node.program)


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
            owner.closures.append(self)
        self.parameters: list[Parameter] = []
        self.flag: Parameter | None = None
        self.by_flag: dict[bool | None, Summary] = {}
        self.sites: list[Site] = []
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
        detour = (
            self.unit.detour_into(lambda: self.definition.source, -1 if site.has_api else outer) if self._build else 0
        )
        if detour is None:
            site.receive(site.graph, site.unit.unknown(site.node), context, 1)
            return
        site.linked.add((self, context, site))
        self.lower(detour)
        self.sites.append(site)
        summary = self.accepted if site.takes_accepted else self.by_flag.get(self._flag_at(site), self.result)
        link = Link(site, summary, context)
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


class Instance(Allocation, Callee):
    """Every instance of one class."""

    is_found_by_name = True
    is_function = False

    def __init__(self, of_class: Class) -> None:
        super().__init__(Shape.INSTANCE, of_class.node, of_class.unit)
        self.of_class, self.class_name, self.made_at = of_class, of_class.class_name, None
        self.copied = self.unit.graph.cell(of_class)

    def supply(self, key: Name, reach: int) -> None:
        if isinstance(key, str) and key not in self.of_class.methods:
            for ancestor in self.of_class.lineage():
                ancestor.unit.find_stores(key)
        elif isinstance(key, str):
            self.unit.find_subclasses(self.class_name, key, reach)

    def hold(self, keep: Keep, label: Label, reach: int) -> None:
        """A class with no constructor is a record, and is passed around as one."""
        super().hold(keep, label, reach)
        if isinstance(label, ApiLabel) and self.unit.language.constructor not in self.of_class.methods:
            self.track(of_holder(reach))

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        if load.seen is None and load.key not in self.of_class.methods:
            default_to_unknown(self.unit, load.target, None)
        super().read(graph, load, context, mask)

    def is_builtin(self, method: str) -> bool:
        return method in DUMPS and not self.of_class.bases_define(method)

    def call(self, site: Site, context: Context | None) -> None:
        if site.is_new(self):
            site.derived(self.member("__call__"), site.arguments, site.target).start()


class Class(Allocation, Callee):
    is_found_by_name = True
    is_function = False

    def __init__(self, node: ir.Class, unit: Unit, bases: Cell) -> None:
        super().__init__(Shape.DEFINITION, node, unit)
        self.definition, self.class_name = node, node.name
        self.methods = {member.name for member in node.members if isinstance(member.value, ir.Function)}
        self.hidden = {member.name for member in node.members if member.name}
        self.closures: list[Closure] = []
        self.bases: list[Class] = []
        self.is_base = False
        self.copied = Cell()
        self.instance = Instance(self)
        self.this = unit.graph.cell(self.instance)  # Its instances, and those of its subclasses.
        unit.graph.connect(Watch(bases, self.copied, self._derive))

    def _derive(self, base: Label, context: Context | None, mask: int) -> None:
        if isinstance(base, Class) and base not in self.bases and self.copied:
            self.bases.append(base)
            base.is_base = True
            self.unit.graph.put(self.copied, base)
            self.unit.graph.copy(self.this, base.this)
            for key, cell in [*self.instance.fields.items()]:
                if cell.demanded:
                    self.instance.supply(key, cell.demanded)

    def lineage(self) -> list[Class]:
        found = [self]
        for ancestor in found:
            found += [base for base in ancestor.bases if base not in found]
        self.unit.graph.count(len(found))
        return found

    def hold(self, keep: Keep, label: Label, reach: int) -> None:
        """A constructor is called by the class's name. The users of a base class build requests for any provider."""
        if self.is_base and not (self.unit.is_tied or reach & CARRIES):
            reach &= ~IMPORTERS
        if keep.key == self.unit.language.constructor:
            self.track(reach)
        else:
            super().hold(keep, label, reach)
        if reach & CARRIES and isinstance(keep.key, str) and self.definition.bases and self.copied:
            self.unit.graph.demand(self.copied, FAR)
            self.unit.graph.later.append(partial(self._wake_bases, keep.key))

    def _wake_bases(self, member: str) -> None:
        """The member gives a value of the API or its address, and a base may use it."""
        for base in self.lineage()[1:]:
            base.unit.announce(member, NEAR, base.class_name, 0)

    def supply(self, key: Name, reach: int) -> None:
        if key not in self.methods:
            super().supply(key, reach)

    def call(self, site: Site, context: Context | None) -> None:
        if not site.is_new(self):
            return
        if site.unit is not self.unit and any(base.text.startswith("Generic[") for base in self.definition.bases):
            # One label stands for all its instances, so it would mix up the contents of every file.
            site.receive(site.graph, site.unit.unknown(site.node), context, 1)
            return
        graph, constructor = site.graph, self.unit.language.constructor
        graph.put(site.target, self.instance)
        if constructor not in self.methods and self.unit.language.has_keywords and not self.bases_define(constructor):
            self._fill(site)
        inner = site.derived(self.member(constructor), site.arguments)
        inner.is_resolved = True
        inner.start()
        if self.tracked:
            inner.demand(graph, self.tracked)

    def bases_define(self, method: str) -> bool:
        return any(method in ancestor.methods for ancestor in self.lineage())

    def _fill(self, site: Site) -> None:
        """A dataclass or a model takes its fields from its arguments, and `Model(**body)` is the body still."""
        names = [member.name for member in self.definition.members if member.annotation and member.name]
        if any("NamedTuple" not in base.text for base in self.definition.bases):
            names = []  # The fields of its bases come first.
        for position, (name, cell) in enumerate(zip(names, site.arguments.positional, strict=False)):
            self.instance.write(name, cell, site.node, None, site.argument_node(position), is_local=False)
        keywords = site.node.keywords if isinstance(site.node, ir.Call) else None
        for entry in keywords.entries if keywords else ():
            given = site.graph.cells.get(entry.value) if entry.value else None
            if given and isinstance(entry, ir.Entry) and entry.name:
                self.instance.write(entry.name, given, entry, entry.key, entry.value, unit=site.unit, is_local=False)
            elif given:
                site.on(given, partial(self.parse, site))

    def parse(self, site: Site, label: Label, context: Context | None, mask: int) -> None:
        """A body that a model checks keeps its fields, unless the model reshapes it."""
        if isinstance(label, ApiLabel) and label.role in BODY_ROLES and not any(map(_reshapes, self.lineage())):
            site.graph.put(site.target, label, context, mask)
            site.graph.put(self.this, label, None, mask)
            self.unit.graph.tasks += [partial(method.lower, 0) for method in self.closures]
        site.graph.put(site.target, self.instance)


def _reshapes(model: Class) -> bool:
    for member in model.definition.members:
        value = member.value
        if isinstance(value, ir.Function) and (RESHAPERS.search(value.preamble) or member.name == "model_post_init"):
            return True
        if isinstance(value, ir.Call) and value.keywords and value.keywords.entry("alias"):
            return True
    return False
