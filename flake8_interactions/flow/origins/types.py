"""What an annotation or a cast says about a value."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.api import ALL, ApiLabel, Family, mask_of
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import RESULT, External
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label
from flake8_interactions.flow.heap import Allocation, Keep, Name
from flake8_interactions.flow.instances import Class, Instance
from flake8_interactions.flow.labels import STRING
from flake8_interactions.flow.origins.requests import Request, bodies_in
from flake8_interactions.flow.reach import CARRIES, FAR, USERS
from flake8_interactions.flow.roles import CLASSES, ELEMENTS, Evidence, Form, Role
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Origin, Shape
from flake8_interactions.syntax import ir

REQUEST_CLASS = r"Create(?:Model|Agent)Interaction(?:Param|$)|InteractionCreateParams"
LISTS = {element: role for role, element in ELEMENTS.items()}


class Alias(Allocation):
    """A type of the project's. Its element is what a value of the type holds, which is worked out on first use."""

    def __init__(self, node: ir.Node, unit: Unit, build: Callable[[], Cell]) -> None:
        super().__init__(Shape.DECLARED, node, unit)
        self._build: Callable[[], Cell] | None = build

    def lower(self, detour: int = 0) -> None:
        if (build := self._build) and self.node:
            self._build = None
            self.write(Key.ELEMENT, build(), self.node, is_local=False)

    def hold(self, keep: Keep, label: Label, reach: int) -> None:
        self.track(reach & ~(USERS | CARRIES))

    def supply(self, key: Name, reach: int) -> None:
        self.lower()


class Instantiate(Edge):
    """From the classes that a type names to their values. The SDK's have the annotation as their origin."""

    __slots__ = ("family", "seen", "unit", "value")

    def __init__(self, unit: Unit, classes: Cell, target: Cell, family: Family, value: Cell | None = None) -> None:
        self.source, self.target, self.unit, self.family, self.value = classes, target, unit, family, value
        self.seen: set[Label] = set()

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if label in self.seen or not (label.tracked or self.target.demanded):
            return
        self.seen.add(label)
        if isinstance(label, Class):
            graph.put(self.target, label.instance)
        elif isinstance(label, Alias):
            graph.connect(Restate(label.field(Key.ELEMENT), self.target, self.family))
        elif isinstance(label, External) and label.is_sdk_type:
            self.unit.is_tied = True
            if label.word in CLASSES:
                role, tag = CLASSES[label.word]
                graph.put(self.target, self.family.label(role), None, mask_of([tag]) if tag else ALL)
            elif self.value and re.match(REQUEST_CLASS, label.word):
                graph.decisions.append(partial(self._declare_request, graph, self.value))
        elif isinstance(label, External) and label.is_from(schema.LOOK_ALIKE_PACKAGES):
            graph.put(self.target, label.child(RESULT))

    def _declare_request(self, graph: Graph, value: Cell) -> None:
        bodies = bodies_in(graph, [value], schema.NESTED_REQUESTS, None)
        graph.notes.append(Request(self.unit, self.family.origin.node, Family(self.family.origin), bodies, [value]))


class Restate(Edge):
    """Each use of an alias is an origin of its own."""

    __slots__ = ("family",)

    def __init__(self, source: Cell, target: Cell, family: Family) -> None:
        self.source, self.target, self.family = source, target, family

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and label.parent is None:
            label = self.family.label(label.role, label.form)
        graph.add(self.target, label, None, mask)


class AsList(Edge):
    """`list[Step]` is `steps`. A list of anything else holds its elements."""

    __slots__ = ("other",)

    def __init__(self, source: Cell, target: Cell, other: Allocation) -> None:
        self.source, self.target, self.other = source, target, other

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and label.role in LISTS and mask == ALL:
            graph.put(self.target, label.family.label(LISTS[label.role]), None, ALL)
        elif self.other.node and (label.tracked or self.target.demanded) and label is not STRING:
            if not self.other.cells:
                self.other.write(Key.ELEMENT, self.source, self.other.node)
            graph.put(self.target, self.other)


class Declared(Edge):
    """A value with an annotation. What the flow shows outranks the type, which speaks only for what is unknown."""

    __slots__ = ("family", "is_list", "typed")

    def __init__(self, source: Cell, typed: Cell, family: Family) -> None:
        self.source, self.target, self.typed, self.family = source, Cell(), typed, family
        self.is_list = any(isinstance(edge, AsList) for edge in typed.inputs)

    def demand(self, graph: Graph, reach: int) -> None:
        """A string is no request and no history, so it is not looked for in the files that import this one."""
        is_string = not self.typed.inputs and (STRING, None) in self.typed.labels
        super().demand(graph, reach & FAR if is_string else reach)

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, External) and not label.name.partition(".")[0]:
            if self.target.demanded:
                graph.later.append(lambda: None if self._is_known() else graph.put(self.target, label, context))
            return
        if self.is_list and isinstance(label, Allocation) and label.shape is Shape.DECLARED:
            return
        if isinstance(label, ApiLabel) and label.role is not Role.DATA:
            supersede(self.family, label)
            declared = [types for other, types in self.typed.held().items() if _has_role(other, label.role)]
            if len(declared) == 1 and mask & declared[0]:
                mask &= declared[0] | ~ALL
        graph.add(self.target, label, context, mask)

    def _is_known(self) -> bool:
        return any(label.tracked or isinstance(label, Instance) or label is STRING for label in self.typed.held())


def _has_role(label: Label, role: Role) -> bool:
    return isinstance(label, ApiLabel) and label.role is role


def supersede(family: Family, label: ApiLabel) -> None:
    if label.family is not family:
        family.outranked_by.append(label)


def supersede_on_arrival(graph: Graph, cell: Cell, family: Family) -> None:
    graph.watch(cell, lambda label, *_: supersede(family, label) if isinstance(label, ApiLabel) else None)


def typed_family(node: ir.Node) -> Family:
    return Family(Origin(node, Evidence.TYPE))


def recognise(graph: Graph, cell: Cell, node: ir.Node, role: Role) -> ApiLabel:
    """The code tests the value in a way that suits only this API."""
    family = Family(Origin(node, Evidence.SHAPE))
    supersede_on_arrival(graph, cell, family)
    graph.put(cell, family.label(role, Form.REST), None, ALL)
    return family.label(role, Form.REST)
