"""Calls, and which run of the project's own function answers each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions.flow import (
    classes,
    collections,
    conditions,
    declarations,
    decorators,
    dispatch,
    functions,
    imports,
    kinds,
    library,
)
from flake8_interactions.flow.activations import Activation, Context, Module
from flake8_interactions.flow.allowance import SEED_WORDS
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    VOID,
    Builtin,
    ClassValue,
    Closure,
    Instance,
    Key,
    Lead,
    Mapping,
    Partial,
    Sequence,
    Setter,
    Slot,
    Thing,
    Unknown,
)
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.roles import Api, Role
from flake8_interactions.flow.values import NONE, Arguments, Atom, Value, union
from flake8_interactions.flow.waking import DEFAULT_EXPORT
from flake8_interactions.syntax import ir

if TYPE_CHECKING:
    from flake8_interactions.flow.analysis import Analysis

# The objects that a function makes are told apart by its call. If it builds requests, by this many calls.
CONTEXT_DEPTH = 3
# A deeper call waits its turn, which keeps Python's own stack short.
MAX_NESTED_CALLS = 40
# Past this many runs for each call seen, calls share their runs, so that no program takes exponential time.
RUNS_PER_CALL = 24
SPARE_RUNS = 2000
MAX_DISTINCT_LEVELS = 3
PROTOTYPE = "prototype"
MAX_CYCLE = 12


@evaluates(ir.Function)
def define(frame: Frame, node: ir.Function) -> Value:
    closure = frame.context.things.get(node)
    if not isinstance(closure, Closure):
        closure = frame.context.things[node] = Closure(node, frame.context)
        frame.analysis.introduce(closure)
    if frame.function and isinstance(node.parent, (ir.Call, ir.Entry)) and not isinstance(node.parent.parent, ir.Class):
        for name in node.walk():
            if isinstance(name, ir.Name) and (value := frame.environment.known.get(name.variable)):
                slot = closure.snapshot.get(name.variable) or closure.snapshot.setdefault(name.variable, Slot())
                frame.analysis.grow(slot, frame.current(value))
    if node.preamble:
        decorators.register(frame, closure)
    return (closure,)


@evaluates(ir.Call)
def evaluate_call(frame: Frame, node: ir.Call) -> Value:
    if outcome := kinds.kind_call(frame, node):
        return conditions.remembered(frame, outcome)
    callee = node.callee
    if inherited := classes.through_super(frame, node):
        value = call(frame, node, inherited, _arguments(frame, node))
    elif isinstance(callee, ir.Attribute):
        receiver = frame.evaluate(callee.receiver)
        value = dispatch.call_method(frame, node, receiver, callee, _arguments(frame, node))
    else:
        value = call(frame, node, frame.evaluate(callee), _arguments(frame, node))
    if node.type_argument and frame.module.is_seed and node.name not in functions.GENERIC_HOLDERS:
        value = declarations.annotated(frame, value, node.type_argument)
    return frame.current(value, node)


def _arguments(frame: Frame, node: ir.Call) -> Arguments:
    positional: list[Value] = []
    rest: Value = ()
    for argument in node.arguments:
        value = frame.evaluate(argument)
        if not isinstance(argument, ir.Spread):
            positional, rest = (positional, union(rest, value)) if rest else ([*positional, value], rest)
        elif not rest and len(value) == 1 and isinstance(value[0], Sequence) and value[0].length is not None:
            positional += [frame.read(value[0].slot(position)) for position in range(value[0].length)]
        else:
            rest = union(rest, collections.elements(frame, value, argument))
    keywords = frame.evaluate(node.keywords)[0] if node.keywords else None
    return Arguments(tuple(positional), keywords if isinstance(keywords, Thing) else None, rest)


def call(frame: Frame, node: ir.Node, callees: Value, arguments: Arguments, this: Value = ()) -> Value:
    found: Value = ()
    frame.analysis.work += len(callees)
    for callee in callees:
        found = union(found, _call_one(frame, node, callee, arguments, this))
    if found or any(isinstance(callee, Thing) for callee in callees):
        return found
    return library.call_unknown(frame, node, None if callees else frame.unknown(node, VOID), arguments)


def _call_one(frame: Frame, node: ir.Node, callee: Atom, arguments: Arguments, this: Value) -> Value:
    if isinstance(callee, Unknown):
        return library.call_unknown(frame, node, callee, arguments)
    if isinstance(callee, Closure):
        if PROTOTYPE in callee.slots:  # A constructor of the old kind, whose prototype stands for its instances.
            this = (imports.placeholder(frame, callee, PROTOTYPE),)
            return this + _call_closure(frame, node, callee, arguments, this)
        return _call_closure(frame, node, callee, arguments, this)
    if isinstance(callee, Partial):
        return _call_partial(frame, node, callee, arguments)
    if isinstance(callee, ClassValue):
        return classes.construct(frame, node, callee, arguments)
    if isinstance(callee, Instance):
        method = classes.member(frame, node, callee, "__call__", ())
        return call(frame, node, method or (callee.of_class,), arguments)
    if isinstance(callee, Module):
        exported = imports.module_member(frame, callee, DEFAULT_EXPORT)
        return call(frame, node, tuple(atom for atom in exported if not isinstance(atom, Module)), arguments)
    if isinstance(callee, Builtin):
        return callee.run(frame, node, arguments) if callee.run else frame.read(callee.slot(Key.ELEMENT))
    if isinstance(callee, Setter):
        updaters = tuple(filter(classes.is_callable, arguments.at(0)))  # setHistory((before) => [...before, turn])
        before = Arguments((frame.read(callee.slot(Key.ELEMENT)),))
        frame.store(callee, Key.ELEMENT, call(frame, node, updaters, before) if updaters else arguments.at(0))
        return NONE
    return (callee,) if isinstance(callee, Api) and callee.role is Role.STREAM else ()  # stream[Symbol.asyncIterator]()


def _call_partial(frame: Frame, node: ir.Node, callee: Partial, arguments: Arguments) -> Value:
    if given := callee.arguments:
        keywords = frame.thing(Mapping, node, callee) if given.keywords else arguments.keywords
        if given.keywords and keywords:
            collections.copy_fields(frame, tuple(filter(None, (given.keywords, arguments.keywords))), keywords)
        arguments = Arguments(given.positional + arguments.positional, keywords, arguments.rest)
    if callee.knowledge:
        frame.has_narrowed = True
        narrowed = (frame.assuming(callee.knowledge, value) for value in arguments.positional)
        arguments = arguments._replace(positional=tuple(narrowed))
    return _call_one(frame, node, callee.callee, arguments, callee.this)


def _call_closure(frame: Frame, node: ir.Node, closure: Closure, arguments: Arguments, this: Value) -> Value:
    analysis = frame.analysis
    frame.epoch += 1
    if not (this and isinstance(this[0], Api)) and not _is_worth_entering(frame, closure, arguments):
        lead = frame.context.leads_by_call.get(node) or frame.context.leads_by_call.setdefault(node, Lead())
        if not lead.followed:
            lead.waiting[frame.activation] = None
            for atom in closure, *arguments.atoms():
                if isinstance(atom, Thing) and not (isinstance(atom, Instance) and atom is atom.of_class.instance):
                    atom.leads[lead] = None
                    if closure.builds:
                        atom.builders[lead] = None
            return (frame.unknown(node, lead),)
    if lead_taken := frame.context.leads_by_call.get(node):
        lead_taken.spent = True
    if not analysis.allowance.may_run(closure, arguments):
        library.note_escapes(frame, node, arguments.atoms())
        return (frame.unknown(node),)
    analysis.call_sites.add(node)
    calls = (*frame.context.calls, node)[-CONTEXT_DEPTH:] if closure.builds else (node,)
    running = _running(frame.activation, closure)
    if running and not any(isinstance(atom, Api) and atom.matters for atom in arguments.atoms()):
        return frame.read(running.result)
    if running or len(analysis.activations) > SPARE_RUNS + RUNS_PER_CALL * len(analysis.call_sites):
        calls = ()
        arguments = Arguments(
            tuple(tuple(a for a in value if isinstance(a, Api) and a.matters)[:2] for value in arguments.positional)
        )
    if frame.activation.level >= MAX_DISTINCT_LEVELS and not closure.builds:
        positional = enumerate(arguments.positional)
        arguments = arguments._replace(positional=tuple(_alike(frame, node, *given) for given in positional))
    key = context_for(analysis, closure, calls), this, arguments
    activation = analysis.activations.get(key)
    if activation is None:
        activation = analysis.activations[key] = Activation(*key, frame.place(node))
        activation.queued = True
    activation.callers += 1
    if activation.queued and activation.callers == 1:
        activation.queued = False
        if analysis.depth < MAX_NESTED_CALLS:
            analysis.run(activation)
        else:
            analysis.run_again(activation)
    frame.activation.callees.append(activation)
    result = frame.read(activation.result)
    return decorators.apply(frame, node, closure, result) if closure.function.preamble else result


def _alike(frame: Frame, node: ir.Node, position: int, value: Value) -> Value:
    """One stand-in for all the bare parameters that pass through a call, so that a long chain is run just once."""
    if (
        len(value) != 1
        or not isinstance(value[0], Unknown)
        or value[0].slots
        or not isinstance(value[0].node, ir.Parameter)
    ):
        return value
    shared = frame.context.things.setdefault((node, position), Unknown(value[0].node, value[0].lead))
    collections.draw_from(frame, value[0], shared)
    return (shared,)


def _running(activation: Activation, closure: Closure) -> Activation | None:
    """The run that a recursive call comes back to."""
    for _ in range(MAX_CYCLE):
        if activation.context.closure is closure:
            return activation
        if activation.caller is None:
            break
        activation = activation.caller.activation
    return None


def _is_worth_entering(frame: Frame, closure: Closure, arguments: Arguments) -> bool:
    if frame.analysis.exhaustive or closure.matters or closure.wanted or closure.function.name in CONSTRUCTORS:
        return True
    if closure.awake and (
        closure.context.closure or closure.context.module.is_central or not closure.words.isdisjoint(SEED_WORDS)
    ):
        return True
    is_callback = closure.context.closure is not None and isinstance(closure.function.parent, ir.Call)
    return is_callback or any(_is_of_use(frame, closure, atom) for atom in arguments.atoms())


def _is_of_use(frame: Frame, closure: Closure, argument: Atom) -> bool:
    if isinstance(argument, Builtin):
        return True
    if isinstance(argument, Instance) and argument.is_faint:  # A client wrapper is handed to everything.
        return not closure.words.isdisjoint(frame.analysis.mattering_names)
    return argument.matters or (closure.builds and isinstance(argument, Thing) and argument.sent)


def context_for(analysis: Analysis, closure: Closure, calls: tuple[ir.Node, ...]) -> Context:
    context = analysis.contexts.get((closure, calls))
    if context is None:
        context = analysis.contexts[closure, calls] = Context(closure.context.module, closure, calls)
        closure.contexts.append(context)
    return context
