"""Objects, each named by the place that makes it, and the edges that load and store their fields."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property, partial

from flake8_interactions import limits
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.facts import reachable
from flake8_interactions.flow.graph import Cell, Edge, Graph, Label, Supply, detour_of
from flake8_interactions.flow.labels import REVISION, SCHEMA, frozen
from flake8_interactions.flow.reach import (
    BUILDERS,
    CALLERS,
    CARRIES,
    FAR,
    FILES,
    HOLDER,
    IMPORTERS,
    NEAR,
    OWN,
    REQUESTS,
    USERS,
    WITH_HOLDERS,
    WITHIN,
    of_holder,
    of_member,
    of_receiver,
)
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Each, Key, Object, Plain, Shape, Spelling, Value, Write
from flake8_interactions.syntax import ir

Name = str | Key
# The strings that these hold are searched for, but not in importers: their keys are at fault where they are written.
# So are those of a header, whose name has a hyphen.
STRING_KEYS = frozenset({"model", "agent", "stream", "role", "type", "event_type", "id", "response_mime_type"})
# What holds a value under one of these is tracked as far as the value.
SETTINGS = (Key.ALL, "headers", "http_options", "httpOptions")
UNWRAPPERS = ("value", "href")  # A member of an enum, and a URL, are strings to us.


def is_revision(key: Name) -> bool:
    """The header is tracked to its requests, which costs less than a search of each request's options."""
    return isinstance(key, str) and len(key) == len(REVISION) and key.lower() == REVISION


class Owner(Label):
    """A label that has fields."""

    __slots__ = ()

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        raise NotImplementedError

    def writable(self, store: Store) -> Allocation | None:
        """The object that keeps what is stored in it."""
        return None

    def defines(self, method: str) -> bool:
        """Whether a call of this method runs what its field holds."""
        return False

    def is_builtin(self, method: str) -> bool:
        """Whether the method may be that of a list, a dict, a string or a promise."""
        return not self.defines(method)


class Load(Edge):
    """`a.b`, `a[0]`, or the element that a loop takes. One with no node is ours, and is no read of the user's."""

    __slots__ = ("_anywhere", "_token", "guards", "key", "node", "receivers", "seen", "spelling")

    def __init__(
        self,
        source: Cell,
        target: Cell,
        key: Name | int | Each,
        node: ir.Node | None = None,
        token: ir.Node | None = None,
        spelling: Spelling = Spelling.ATTRIBUTE,
        guards: tuple[ir.Node, ...] = (),
    ) -> None:
        self.source, self.target, self.key, self.node = source, target, key, node
        self._token, self.spelling, self.guards = token, spelling, guards
        self.receivers: dict[Label, int] | None = None  # The API's values among them.
        self._anywhere: Load | None = None
        self.seen: set[tuple[Label, Context | None]] | None = None

    @property
    def token(self) -> ir.Node | None:
        return self._token or (self.node.key if isinstance(self.node, ir.Attribute) else self.node)

    def anywhere(self) -> Load:
        """The same read, where the position says nothing: of a list that is part of another, or the other way round."""
        if self._anywhere is None:
            self._anywhere = Load(self.source, self.target, Each(self.token, from_start=False), self.node, self._token)
            self._anywhere._anywhere = self._anywhere
        return self._anywhere

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Owner):
            label.read(graph, self, context, mask)
        elif self.key in UNWRAPPERS:
            graph.add(self.target, label, context, mask)


class Relay(Edge):
    """From inside an object or a function, to where the label that led there has its context."""

    __slots__ = ("outer",)
    heeds_reach = False

    def __init__(self, source: Cell, target: Cell, outer: Context | None) -> None:
        self.source, self.target, self.outer = source, target, outer

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if not (label.tracked or self.target.demanded or isinstance(self, Delegate)):
            return
        outer = self.outer
        contexts: Collection[Context | None] = (outer or context,)
        if outer and outer.is_exit and context and not context.is_exit and context.function is outer.function:
            contexts = [*context.callers.get(next(iter(outer.callers)), ())]
            context.blocked.append(partial(self.receive, graph, label, context, mask))
        for found in contexts:
            self.deliver(graph, label, found, mask)

    def deliver(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        graph.put(self.target, label, context, mask)


class Delegate(Relay):
    """A read of a copy is also one of what it copies, and a read of an instance one of its class and its bases."""

    __slots__ = ("load",)
    load: Load

    def deliver(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Owner):
            label.read(graph, self.load, context, mask)


class Keep(Edge):
    """Into a field. Contexts mean something only in the function that makes the object."""

    __slots__ = ("is_local", "key", "owner", "unit")

    def __init__(self, source: Cell, target: Cell, owner: Allocation, key: Name, unit: Unit, is_local: bool) -> None:
        self.source, self.target, self.owner, self.key = source, target, owner, key
        self.unit, self.is_local = unit, is_local

    def receive(self, graph: Graph, label: Label, context: Context | None, mask: int) -> None:
        context = context if self.is_local else None
        if label.tracked & CALLERS:
            self.owner.hold(self, label, label.tracked)
            if isinstance(label, Allocation):
                label.containers[self.owner] = None
        elif not self.target.demanded:
            return
        if self.key is Key.ALL and not isinstance(label, Owner) and label is not SCHEMA:
            return  # It has nothing to copy.
        graph.put(self.target, label, context, mask)

    def demand(self, graph: Graph, reach: int) -> None:
        super().demand(graph, reach if self.is_local else reach | CALLERS)


class Store:
    """`a.b = c`, `a[k] = c` or `a.append(c)`. With `Key.ALL`, `a.extend(c)` or `a.update(c)`."""

    def __init__(
        self,
        unit: Unit,
        function: object,
        owner: Cell,
        key: Name,
        value: Cell,
        node: ir.Node,
        key_node: ir.Node | None = None,
        value_node: ir.Node | None = None,
    ) -> None:
        self.unit, self.function, self.owner, self.key, self.value = unit, function, owner, key, value
        self.nodes = node, key_node, value_node
        self.seen: set[Label] = set()
        unit.graph.watch(owner, self._write)
        unit.graph.watch(value, self._find_owner)
        if isinstance(key, str):
            unit.note_access(key, owner, is_store=True)
            unit.graph.demand(owner, FAR * is_revision(key))

    def _write(self, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Owner) and label not in self.seen:
            self.seen.add(label)
            if owner := label.writable(self):
                is_local = owner.function is self.function is not None
                owner.write(self.key, self.value, *self.nodes, unit=self.unit, is_local=is_local)

    def _find_owner(self, label: Label, context: Context | None, mask: int) -> None:
        if label.tracked & CALLERS:
            self.unit.graph.demand(self.owner, of_receiver(label.tracked))


class Allocation(Owner, Object):
    """A record or a list, and the base of all other objects. It is tracked once it holds a tracked label."""

    shape: Shape
    is_found_by_name = False  # Its members are searched for by their names, so it need not be tracked itself.
    class_name: str | None = None
    # Of nesting, each of which takes a label less far. A pair of `zip` is none, nor a tuple of results.
    is_level = True
    _sources: tuple[int, Sequence[Value]] = 0, ()  # With how many labels they were made from.

    def __init__(self, shape: Shape, node: ir.Node | None, unit: Unit, function: object = None) -> None:
        self.shape, self.unit, self.function = shape, unit, function
        self.node = node
        self.tracked, self.holders = 0, []
        self.fields: dict[Name, Cell] = {}
        self.cells: dict[Name, dict[Write, Cell]] = {}  # What is written. Under `Key.ALL`, what is copied.
        self.copied: Cell | None = None
        self.hidden: Collection[str] = ()  # The names that it does not take from what it copies.
        self.removed: tuple[str, ...] = ()
        self.positions: Sequence[Cell] = ()  # Of a tuple.
        self.is_whole_copy = False
        self.loads: dict[Name, list[ir.Node]] = {}
        self._reads: list[tuple[Load, Context | None]] = []  # Made before it copied anything.
        self.containers: dict[Allocation, None] = {}
        self.exits: list[Escape] = []
        self.exports: dict[tuple[Unit, str, str | None], None] = {}  # The names under which other files can see it.

    def frozen(self, mask: int) -> Value:
        return self

    def track(self, reach: int) -> None:
        if self.tracked | reach != self.tracked:
            was_tracked, self.tracked = bool(self.tracked), self.tracked | reach
            self.unit.graph.resend(self, was_tracked=was_tracked)

    def hold(self, keep: Keep, label: Label, reach: int) -> None:
        if self.function is None and self.shape in (Shape.RECORD, Shape.LIST, Shape.DEFINITION) and label.has_address:
            self.has_address = True
            reach |= USERS | IMPORTERS | WITH_HOLDERS  # A table of providers is followed as far as its address.
        if self.is_found_by_name and isinstance(keep.key, str):
            is_holder = reach & CARRIES and not reach & USERS
            onward = reach if isinstance(label, Allocation) and not is_holder else of_member(reach)
            keep.unit.announce(keep.key, onward, self.class_name, detour_of(label))
            if isinstance(label, Allocation):
                label.exports[keep.unit, keep.key, self.class_name] = None
        else:
            is_setting = keep.key in SETTINGS and reach & (HOLDER | CARRIES | BUILDERS)
            self.track(reach if is_setting or not self.is_level else of_holder(reach))

    def field(self, key: Name) -> Cell:
        cell = self.fields.get(key)
        if cell is None:
            graph = self.unit.graph
            cell = self.fields[key] = Cell()
            Supply(cell, partial(self.supply, key))
            if key is Key.ALL:
                for other in self.fields:
                    if other not in (Key.ALL, Key.KEYS):
                        graph.copy(self.fields[other], cell)
            elif key is not Key.KEYS and Key.ALL in self.fields:
                graph.copy(cell, self.fields[Key.ALL])
        return cell

    def supply(self, key: Name, reach: int) -> None:
        """Find the code that fills a field."""
        if isinstance(key, str):
            self.unit.find_stores(key)
        elif self.shape is not Shape.DECLARED:
            is_of_histories = self.shape is Shape.RECORD and reach & BUILDERS  # Other methods may fill such a table.
            self.track(NEAR if is_of_histories else WITHIN)

    def write(
        self,
        key: Name,
        value: Cell,
        node: ir.Node,
        key_node: ir.Node | None = None,
        value_node: ir.Node | None = None,
        *,
        unit: Unit | None = None,
        is_local: bool = True,
    ) -> None:
        written = self.cells.setdefault(key, {})
        write = Write(self, node, key_node, value_node)
        written[write] = self.unit.graph.union(written[write], value) if write in written else value
        if is_revision(key):
            self.unit.graph.notes.append(write)
            self.track(REQUESTS | WITH_HOLDERS)
        if key is Key.ALL and self.copied is None:
            self.copied = Cell()
            for earlier in self._reads:
                self._delegate(*earlier)
        target = self.copied if key is Key.ALL and self.copied else self.field(key)
        self.unit.graph.connect(Keep(value, target, self, key, unit or self.unit, is_local))

    def writable(self, store: Store) -> Allocation | None:
        return None if self.shape is Shape.DECLARED else self

    def defines(self, method: str) -> bool:
        if self.shape is Shape.RECORD and not self.unit.language.has_dicts:
            return method in self.cells or self.copied is not None
        return self.is_found_by_name or (self.shape is Shape.DECLARED and method in self.cells)

    def is_builtin(self, method: str) -> bool:
        return not self.is_found_by_name and not (self.defines(method) and method in self.cells)

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        if load.seen is None:
            load.seen = set()
        elif context and context.label is not self and len(load.seen) >= limits.LABELS_APART:
            context = None
        if (self, context) in load.seen:
            return
        load.seen.add((self, context))
        key = load.key
        if isinstance(key, Each):
            is_dict = self.shape is Shape.RECORD and self.unit.language.has_dicts
            cell = self.field(Key.KEYS if is_dict else Key.ELEMENT)
        elif isinstance(key, int):
            cell = self.positions[key] if 0 <= key < len(self.positions) else self.field(Key.ELEMENT)
            self.note_use(Key.ELEMENT, load.node)
        else:
            cell = self.field(Key.ELEMENT if key is Key.ALL and not self._is_table_at(load.node) else key)
            self.note_use(key, load.node)
        graph.connect(Relay(cell, load.target, context))
        if self.copied:
            self._delegate(load, context)
        else:
            self._reads.append((load, context))

    def _delegate(self, load: Load, context: Context | None) -> None:
        if self.copied and load.key not in self.hidden:
            edge = Delegate(self.copied, load.target, context)
            edge.load = load if self.is_whole_copy or isinstance(load.key, (str, Key)) else load.anywhere()
            self.unit.graph.connect(edge)

    def _is_table_at(self, node: ir.Node | None) -> bool:
        """Code that takes every field of whatever it is handed, to copy or merge it, would mix up all objects."""
        maker = self.node.enclosing(ir.Function) if self.node else None
        return maker is None or node is None or maker.contains(node)

    @cached_property
    def cell(self) -> Cell:
        return self.unit.graph.cell(self)

    def member(self, key: Name) -> Cell:
        """All that a read of the field gives."""
        return load(self.unit.graph, self.cell, key)

    def note_use(self, name: Name, node: ir.Node | None) -> None:
        if node:
            self.loads.setdefault(name, []).append(node)

    # Backward queries. Whoever asks about an object must see all that is done to it, so it is tracked first.

    def _seen_whole(self) -> None:
        self.track(REQUESTS | WITH_HOLDERS)
        self.unit.graph.solve()

    def _seen_by_writers(self) -> None:
        """A history is added to from anywhere. A request is filled in on its way to the call."""
        self.track(FAR | BUILDERS if self.shape is Shape.RECORD else REQUESTS | OWN | HOLDER)
        self.unit.graph.solve()

    def writes(self, key: Name, *, inherited: bool = True, search: bool = True) -> list[Write]:
        found: list[Write] = []
        owners, seen = [self], {self}
        for owner in owners:
            if search and isinstance(key, str) and owner.is_found_by_name:
                owner.unit.find_stores(key)
                owner.unit.graph.solve()
            elif search and owner.shape is not Shape.DECLARED:
                owner._seen_by_writers()
            if key not in owner.removed and owner.shape is not Shape.DECLARED:
                found += owner.cells.get(key, ())
                copied = owner.sources(search=search) if inherited and key not in owner.hidden else ()
                owners += [other for other in copied if isinstance(other, Allocation) and other not in seen]
                seen.update(owners[len(seen) :])
        self.unit.graph.count(len(owners) + len(found))
        return found

    def written(self, write: Write, *, search: bool = True) -> list[Value]:
        key, cell = self.target_of(write)
        if not search:
            return frozen({label: mask for label, mask in cell.held().items() if label.tracked})
        return frozen(self.unit.graph.ask(cell, FAR if key in STRING_KEYS or "-" in str(key) else REQUESTS))

    def is_unset(self, write: Write) -> bool:
        """The search widens only for as long as it finds no other value."""
        cell = self.target_of(write)[1]
        searches = (frozen(self.unit.graph.ask(cell, reach)) for reach in (0, WITHIN, FAR))
        return all(set(values) <= {Plain.NONE} for values in searches) and self.written(write) == [Plain.NONE]

    def target_of(self, write: Write) -> tuple[Name, Cell]:
        return next((key, cells[write]) for key, cells in self.cells.items() if write in cells)

    def names(self) -> list[str]:
        self._seen_by_writers()
        return [key for key in self.cells if isinstance(key, str)]

    def copies(self) -> list[Write]:
        self._seen_by_writers()
        return [*self.cells.get(Key.ALL, ())]

    def sources(self, *, search: bool = True) -> Sequence[Value]:
        if self.copied:
            self.unit.graph.demand(self.copied, REQUESTS * search)
            self.unit.graph.solve()
            if self._sources[0] != len(self.copied.labels):
                self._sources = len(self.copied.labels), frozen(self.copied.held())
        return self._sources[1]

    def readers(self, key: Name) -> list[ir.Node]:
        self._seen_whole()
        return self.loads.get(key, [])

    def escapes(self) -> bool:
        self._seen_whole()
        holders = self.with_containers()
        is_lost = any(not (held.tracked or held.is_found_by_name or held.shape is Shape.DEFINITION) for held in holders)
        return is_lost or self.is_exposed() or bool(self.handovers())

    def handovers(self) -> list[ir.Node]:
        self._seen_whole()
        return [escape.node for held in self.with_containers() for escape in held.exits if escape.is_real]

    def is_exposed(self) -> bool:
        """Whether a file that has not been loaded may use it."""
        exports = (export for held in self.with_containers() for export in held.exports)
        return any(unit.has_unread_users(name, of_class) for unit, name, of_class in exports)

    def with_containers(self) -> list[Allocation]:
        found = [*reachable([self], lambda held: () if held.is_found_by_name and held is not self else held.containers)]
        self.unit.graph.count(len(found))
        return found


class Escape:
    """A call of unknown code. It may yet turn out to be a request to the API."""

    is_real = True
    node: ir.Node


def default_to_unknown(unit: Unit, cell: Cell, node: ir.Node | None) -> None:
    """If the search for what fills the cell finds nothing, code that we cannot see does."""

    def default() -> None:
        if not cell.labels:
            unit.graph.put(cell, unit.unknown(node))

    def supply(reach: int) -> None:
        if reach & FILES and not cell.labels:
            unit.graph.defaults.append(default)

    Supply(cell, supply)
    supply(cell.demanded)


def note_uses(graph: Graph, cell: Cell, name: str, node: ir.Node) -> None:
    def note(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Allocation):
            label.note_use(name, node)

    graph.watch(cell, note)


def note_removal(graph: Graph, cell: Cell, name: str, node: ir.Node) -> None:
    """A key that is taken out only after a failure has been sent before that."""

    def note(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Allocation):
            label.removed += (name,)

    if not node.enclosing(ir.Handler):
        graph.watch(cell, note)


def load(graph: Graph, source: Cell, key: Name | int | Each) -> Cell:
    """A read of our own. Each is made once, however many queries need it."""
    target = graph.loads.get((source, key))
    if target is None:
        target = graph.loads[source, key] = Cell()
        graph.connect(Load(source, target, key))
    return target
