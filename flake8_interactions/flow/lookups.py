"""Reads whose key is a value: `table[event.event_type]`, `steps[i]`, or a getter that is handed the field's name."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from itertools import chain, islice

from flake8_interactions import schema
from flake8_interactions.flow.api import ApiLabel, mask_of
from flake8_interactions.flow.calls import Arguments, Callee, Partial
from flake8_interactions.flow.contexts import Context, together
from flake8_interactions.flow.graph import Cell, Graph, Label, Watch
from flake8_interactions.flow.heap import Allocation, Load, load
from flake8_interactions.flow.labels import NONE, Text
from flake8_interactions.flow.reach import FAR, NEAR
from flake8_interactions.flow.roles import ELEMENTS, RAW_ROLES, STRING_ROLES, Role
from flake8_interactions.flow.summaries import Closure
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.syntax import ir

Item = tuple[Label | Cell, Context | None, int]  # An owner, or the cell that takes the owners for one key.


class Pairing:
    """It gives each key the owners that one call passes with it, and so sums up a getter for that call.

    Both are filed under their calls, so that no key is tried with the owners of every other call.
    """

    def __init__(self, graph: Graph, getter: ir.Node | None) -> None:
        self.graph, self.getter = graph, getter
        # By whether they are keys, and then by call. Under None is what any call may have.
        self.filed: dict[bool, dict[object, list[Item]]] = {True: defaultdict(list), False: defaultdict(list)}

    def add(self, held: Label | Cell, context: Context | None, mask: int, known: int = 0) -> None:
        item, is_key = (held, context, mask), isinstance(held, Cell)
        function = context.function if context and not context.is_exit else None
        calls: list[object] = [None]
        if context and isinstance(function, Closure) and function.definition is self.getter:
            calls = [*islice(context.callers, known, None)]
            context.blocked.append(partial(self.add, *item, len(context.callers)))
        others = self.filed[not is_key]
        for call in calls:
            self.filed[is_key][call].append(item)
            partners = [*others[call], *others[None]] if call else [*chain.from_iterable(others.values())]
            self.graph.count(1 + len(partners))
            for partner in partners:
                self._pair(*((item, partner) if is_key else (partner, item)))

    def _pair(self, key: Item, owner: Item) -> None:
        (cell, key_context, _), (label, context, mask) = key, owner
        assert isinstance(cell, Cell) and isinstance(label, Label)
        if together(key_context, context, partial(self._pair, key, owner)):
            self.graph.put(cell, label, key_context or context, mask)


class Lookup:
    def __init__(
        self, unit: Unit, node: ir.Node, owner: Cell, key: Cell, target: Cell, spelling: Spelling, each: Each
    ) -> None:
        self.unit, self.graph, self.node, self.key, self.target = unit, unit.graph, node, key, target
        self.spelling, self.each = spelling, each
        self.lists: Cell | None = None
        self.named: Cell | None = None
        self.pairing: Pairing | None = None
        self.seen: set[object] = set()
        self.graph.connect(Watch(owner, target, self._sort))

    def _sort(self, label: Label, context: Context | None, mask: int) -> None:
        if not (label.tracked or self.target.demanded):
            return
        if isinstance(label, ApiLabel):
            is_list = label.role in ELEMENTS or label.role in RAW_ROLES or label.role is Role.DATA
            reach = 0 if is_list or label.role in STRING_ROLES else FAR
        elif isinstance(label, Allocation):
            is_list = label.shape is not Shape.INSTANCE
            has_names = label.copied is not None or any(isinstance(name, str) for name in label.cells)
            is_table = label.shape is not Shape.LIST and (has_names or label.shape is Shape.DEFINITION)
            reach = (FAR if label.tracked else NEAR) * is_table
        else:
            return
        if is_list:
            if self.lists is None:
                self.lists = Cell()
                is_loop = isinstance(label, ApiLabel) or (isinstance(label, Allocation) and label.shape is Shape.LIST)
                self.graph.connect(Load(self.lists, self.target, self.each if is_loop else Key.ELEMENT, self.node))
            self.graph.put(self.lists, label, context, mask)
        if reach:
            if self.named is None:
                self.named = Cell()
                self.graph.watch(self.key, self._read)
                self.graph.later.append(self._read_any)
            self.graph.demand(self.key, reach)
            self.graph.put(self.named, label, context, mask)

    def _read_any(self) -> None:
        if not self.key.labels:
            self._read(self.unit.unknown(None), None, 1)

    def _read(self, key: Label, context: Context | None, mask: int) -> None:
        identity = (key, context) if isinstance(key, Text) else Key.ALL
        if identity in self.seen or key is NONE or self.named is None:
            return
        self.seen.add(identity)
        if isinstance(key, Text):
            if self.pairing is None:
                self.pairing = Pairing(self.graph, self.node.enclosing(ir.Function))
                self.graph.watch(self.named, self.pairing.add)
            owners = Cell()
            self.pairing.add(owners, context, mask)
            self.graph.connect(Load(owners, self.target, key.value, self.node, key.node, self.spelling))
        else:
            self.graph.watch(self.named, self._dispatch)

    def _dispatch(self, table: Label, context: Context | None, mask: int) -> None:
        """A handler that stands under an event's name gets only those events."""
        if table in self.seen or not isinstance(table, Allocation) or table.shape is not Shape.RECORD:
            return
        self.seen.add(table)
        cell = Cell()
        self.graph.put(cell, table, context)
        names = [name for name in table.cells if isinstance(name, str)]
        if schema.EVENT_NAMES.isdisjoint(names) or table.copied:
            self.graph.connect(Load(cell, self.target, Key.ALL, self.node))
            return
        for name in names:
            self.graph.connect(Watch(load(self.graph, cell, name), self.target, partial(self._select, name)))

    def _select(self, name: str, entry: Label, context: Context | None, mask: int) -> None:
        if not (isinstance(entry, Callee) and entry.is_function) or (isinstance(entry, Partial) and entry.types != -1):
            self.graph.add(self.target, entry, context, mask)
        elif (name, entry) not in self.seen:
            self.seen.add((name, entry))
            handler = Partial(self.node, self.unit, self.graph.cell(entry), Arguments(), mask_of([name]))
            self.graph.put(self.target, handler, context)
