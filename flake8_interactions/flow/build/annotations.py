"""Annotations and casts. A type is lowered to the values that it describes."""

from __future__ import annotations

import re

from flake8_interactions.flow.api import Family
from flake8_interactions.flow.build.frame import Frame, lowers
from flake8_interactions.flow.build.reads import RESOURCE, element, read
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, load
from flake8_interactions.flow.labels import STRING
from flake8_interactions.flow.origins.types import Alias, AsList, Declared, Instantiate, typed_family
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.syntax import ir

STRINGS = frozenset({"str", "string"})
SILENT = frozenset(
    "any Any bool boolean bytes const dict float int list never number object unknown void".split()  # noqa: SIM905
)
LISTS = re.compile(r"(?i:list|set|deque|tuple)$|Array$|Sequence$|Collection$|Itera(?:ble|tor)|Generator$|Stream$")
TABLES = re.compile(r"(?i:dict)$|Mapping$|^Record$|^Map$")
WRAPPERS = frozenset(
    """
    Optional Annotated Final ClassVar Required NotRequired Awaitable Future Task
    Promise PromiseLike Awaited Partial Readonly NonNullable Omit Pick Extract Exclude
    """.split()  # noqa: SIM905
)


def declared(frame: Frame, value: Cell, annotation: ir.Node | None) -> Cell:
    if annotation is None or (isinstance(annotation, ir.Name) and annotation.name in SILENT):
        return value
    family, typed = typed_family(annotation), Cell()
    _describe(frame, annotation, typed, family, value)
    if not (typed.inputs or typed.labels):
        return value
    edge = Declared(value, typed, family)
    frame.graph.connect(edge)
    frame.graph.copy(typed, edge.target)
    if value in frame.loads:
        frame.loads[edge.target] = frame.loads[value]
    return edge.target


@lowers(ir.Cast)
def _cast(frame: Frame, node: ir.Cast) -> Cell:
    """It is the same value, so what is known of one is known of the other."""
    value = frame.value(node.value)
    return frame.identify(declared(frame, value, node.annotation), frame.identity(value))


def alias(frame: Frame, meaning: ir.Node) -> Cell:
    file, closure = frame.file, frame.closure
    made = Alias(meaning, file, lambda: _values(Frame(file, closure), meaning, typed_family(meaning)))
    file.defer(frame.function, meaning.raw.text, made.lower)
    return frame.graph.cell(made)


def _values(frame: Frame, node: ir.Node, family: Family) -> Cell:
    cell = Cell()
    _describe(frame, node, cell, family)
    return cell


def _describe(frame: Frame, node: ir.Node, cell: Cell, family: Family, value: Cell | None = None) -> None:
    if isinstance(node, ir.Name) and node.name in STRINGS:
        frame.graph.put(cell, STRING)
    elif isinstance(node, ir.Attribute) or (isinstance(node, ir.Name) and node.name not in SILENT):
        frame.graph.connect(Instantiate(frame.file, frame.value(node), cell, family, value))
    elif isinstance(node, ir.Constant):
        if isinstance(node.value, str) and frame.file.language.has_runtime_types:
            _forward_reference(frame, node, node.value, cell, family)
    elif isinstance(node, ir.Index):
        _generic(frame, node, cell, family, value)
    elif isinstance(node, ir.TypeOf):
        frame.graph.copy(frame.value(node.value), cell)
    elif isinstance(node, ir.Record):
        made = Allocation(Shape.DECLARED, node, frame.file)
        for entry in node.entries:
            if isinstance(entry, ir.Entry) and entry.name and entry.value:
                field = _values(frame, entry.value, typed_family(entry.value))
                made.write(entry.name, field, entry, is_local=False) if field.inputs or field.labels else None
        frame.graph.put(cell, made)
    elif isinstance(node, (ir.Binary, ir.Items)):
        for child in filter(None, node.children):
            _describe(frame, child, cell, family, value)


def _forward_reference(frame: Frame, node: ir.Node, text: str, cell: Cell, family: Family) -> None:
    """`"Interaction | None"` or `"list[interactions.Step]"`."""
    names, inner = re.findall(r"[A-Za-z_][\w.]*", text), Cell()
    if any(TABLES.search(name) or name == "Callable" for name in names):
        return
    for name in names:
        first, *rest = name.split(".")
        classes = frame.read(frame.file.scope.lookup(first))
        for word in rest:
            is_namespace = word == RESOURCE and first == "genai"
            classes = (
                frame.graph.cell(frame.file.library("google.genai.interactions"))
                if is_namespace
                else load(frame.graph, classes, word)
            )
        frame.graph.connect(Instantiate(frame.file, classes, inner, family))
    _list_of(frame, node, inner, cell) if any(map(LISTS.search, names)) else frame.graph.copy(inner, cell)


def _generic(frame: Frame, node: ir.Index, cell: Cell, family: Family, value: Cell | None) -> None:
    name = node.receiver.name if isinstance(node.receiver, (ir.Name, ir.Attribute)) else ""
    parameters = node.key.items if isinstance(node.key, ir.Items) else [node.key]
    graph = frame.graph
    if not parameters:
        return
    if name in WRAPPERS or name in ("Union", "Coroutine"):
        chosen = node.key if name == "Union" else parameters[-1 if name == "Coroutine" else 0]
        _describe(frame, chosen, cell, family, value)
    elif name == "ReturnType":
        Site(frame.file, frame.closure, node, _values(frame, node.key, family), Arguments(), cell).start()
    elif name.lower() == "tuple" and len(parameters) > 1 and type(parameters[1]) is not ir.Node:
        made = Allocation(Shape.DECLARED, node, frame.file)
        made.positions = [_values(frame, part, typed_family(part)) for part in parameters]
        for part in made.positions:
            made.write(Key.ELEMENT, part, node)
        graph.put(cell, made)
    elif LISTS.search(name):
        _list_of(frame, node, _values(frame, parameters[0], family), cell)
    elif TABLES.search(name):
        entries = _values(frame, parameters[-1], family)
        if entries.inputs:
            made = Allocation(Shape.DECLARED, node, frame.file)
            made.write(Key.ELEMENT, entries, node)
            graph.put(cell, made)
    elif not frame.file.language.has_runtime_types:  # Interaction["steps"][number]
        owner = _values(frame, node.receiver, family)
        if isinstance(node.key, ir.Constant) and isinstance(node.key.value, str):
            graph.copy(read(frame, node, owner, node.key.value, node.key, Spelling.SUBSCRIPT), cell)
        elif isinstance(node.key, ir.Name) and node.key.name == "number":
            graph.copy(element(frame, node, owner, Each(node, from_start=False)), cell)
        else:
            graph.copy(owner, cell)


def _list_of(frame: Frame, node: ir.Node, elements: Cell, cell: Cell) -> None:
    if elements.inputs:
        frame.graph.connect(AsList(elements, cell, Allocation(Shape.DECLARED, node, frame.file)))
