"""Functions, classes and imports. A function's body is lowered when something leads to it."""

from __future__ import annotations

from functools import partial

from flake8_interactions.findings import UncheckableError
from flake8_interactions.flow.build import calls, statements  # noqa: F401  They register their handlers.
from flake8_interactions.flow.build.annotations import declared
from flake8_interactions.flow.build.flags import summarise_by_flag
from flake8_interactions.flow.build.frame import Frame, lowers
from flake8_interactions.flow.build.patterns import bind, note_double
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.files import File
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Store
from flake8_interactions.flow.instances import Class
from flake8_interactions.flow.labels import NONE
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.summaries import Closure, Parameter
from flake8_interactions.syntax import ir


def lower_programs(file: File) -> None:
    """The cells of a notebook, or the scripts of a page, run one after another."""
    frame = Frame(file, None)
    for program in file.programs:
        frame.is_live = True
        frame.value(program)


@lowers(ir.Function)
def _function(frame: Frame, node: ir.Function) -> Cell:
    file = frame.file
    is_member = isinstance(node.parent, ir.Entry) and frame.owners
    owner, this = frame.owners[-1] if is_member else (None, None)
    closure = Closure(node, file, frame.closure, owner, partial(_lower_function, file, this))
    file.bodies[node] = file.defer(frame.function, lambda: node.source, closure.lower)
    cell = frame.graph.cell(closure)
    if node.is_getter:
        return Site(file, frame.closure, node, cell, Arguments(), Cell()).start()
    return cell


def _lower_function(file: File, this: Cell | None, closure: Closure) -> None:
    try:
        definition = closure.definition.lowered()
    except (UncheckableError, RecursionError) as error:
        file.fail(error)
        return
    frame, graph = Frame(file, closure, has_closures=definition.has_closures), file.graph
    parameters = [*definition.parameters]
    if isinstance(closure.owner, Class) and closure.owner.copied:
        graph.demand(closure.owner.copied, FAR)  # A base may call this method.
    if closure.definition.binding is ir.Binding.FIRST_PARAMETER and parameters and this:
        is_of_class = "classmethod" in closure.definition.preamble and closure.owner
        bind(
            frame,
            parameters.pop(0).target,
            graph.cell(closure.owner) if is_of_class and closure.owner else this,
            definition,
        )
    elif definition.this and this:
        frame.assign(definition.this, this)
    decorators = reversed(definition.decorators) if file.has_doubles else ()
    patches = [
        frame.value(node) for node in decorators if isinstance(node, ir.Call) and node.name in ("patch", "object")
    ]
    for position, node in enumerate(parameters):
        parameter = Parameter(closure, node)
        closure.parameters.append(parameter)
        cell = graph.union(parameter, frame.value(node.default)) if node.default else parameter
        if position < len(patches):
            cell = patches[position]
        elif file.is_test and parameter.name:
            cell = graph.union(cell, file.fixture(node, parameter.name))
        cell = declared(frame, cell, node.annotation or (None if position else _props_of(closure.definition)))
        frame.first_parameter = frame.first_parameter or cell
        bind(frame, node.target, cell, node)
        if node.passing is ir.Passing.FIELD and this and parameter.name:
            Store(file, closure, this, parameter.name, cell, node)
    graph.copy(declared(frame, frame.result, definition.returns), closure.result.cell)
    frame.value(definition.body)
    if frame.returned and frame.is_live:  # It can also end without a `return`.
        graph.put(frame.result, NONE)
    summarise_by_flag(frame, closure)


def _props_of(function: ir.Function) -> ir.Node | None:
    """The `Props` of `const Panel: FC<Props> = (props) => ...`."""
    match function.parent:
        case ir.Assign(annotation=ir.Index(receiver=ir.Name(name=name) | ir.Attribute(name=name), key=props)):
            return props if name in ("FC", "FunctionComponent") else None
    return None


@lowers(ir.Class)
def _class(frame: Frame, node: ir.Class) -> Cell:
    graph = frame.graph
    made = Class(node, frame.file, graph.union(*(frame.value(_unsubscripted(base)) for base in node.bases)))
    frame.owners.append((made, made.this))
    for member in node.members:
        value = frame.value(member.value)
        if member.name:
            value = declared(frame, _default_of(frame, member.value) or value, member.annotation)
            made.write(member.name, value, member, member.key if member.value else None, member.value, is_local=False)
            note_double(frame, member, member.name, value)
    frame.owners.pop()
    return graph.cell(made)


def _unsubscripted(base: ir.Node) -> ir.Node:
    return base.receiver if isinstance(base, ir.Index) else base


def _default_of(frame: Frame, value: ir.Node | None) -> Cell | None:
    """`field(default_factory=list)`"""
    factory = value.keywords.entry("default_factory") if isinstance(value, ir.Call) and value.keywords else None
    if not (factory and factory.value in frame.graph.cells):
        return None
    return Site(frame.file, frame.closure, factory, frame.graph.cells[factory.value], Arguments(), Cell()).start()


@lowers(ir.Import)
def _import(frame: Frame, node: ir.Import) -> Cell:
    specifier = node.specifier.partition(".")[0] if node.binds_package else node.specifier
    frame.file.note_import(node)
    if node.target:
        frame.assign(node.target.variable, frame.file.imported(node, specifier, node.member_name))
    else:
        frame.file.import_all(specifier)
    return Cell()
