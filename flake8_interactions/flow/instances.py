"""Classes. One label stands for all the instances of each."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from flake8_interactions.flow.api import ApiLabel
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.facts import reachable
from flake8_interactions.flow.graph import Cell, Graph, Label, Watch
from flake8_interactions.flow.heap import Allocation, Keep, Load, Name, default_to_unknown
from flake8_interactions.flow.reach import CARRIES, FAR, IMPORTERS, NEAR, of_holder
from flake8_interactions.flow.roles import BODY_ROLES
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Shape
from flake8_interactions.syntax import ir

DUMPS = ("model_dump", "model_dump_json", "dict")
RESHAPERS = re.compile(r"\b(?:model|root)_validator\b")


class Instance(Allocation, Callee):
    """Every instance of one class."""

    is_found_by_name = True
    is_function = False

    def __init__(self, of_class: Class) -> None:
        super().__init__(Shape.INSTANCE, of_class.node, of_class.unit)
        self.of_class, self.class_name = of_class, of_class.class_name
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
        self.lowerings: list[Callable[[], None]] = []  # Of its methods.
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
        found = [*reachable([self], lambda ancestor: ancestor.bases)]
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
            self.unit.graph.tasks += self.lowerings
        site.graph.put(site.target, self.instance)


def _reshapes(model: Class) -> bool:
    for member in model.definition.members:
        value = member.value
        if isinstance(value, ir.Function) and (RESHAPERS.search(value.preamble) or member.name == "model_post_init"):
            return True
        if isinstance(value, ir.Call) and value.keywords and value.keywords.entry("alias"):
            return True
    return False
