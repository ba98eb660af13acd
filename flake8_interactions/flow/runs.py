"""One run of a function: how it starts, and what its parameters are given."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    conditions,
    declarations,
    doubles,
    patterns,
    shared_state,
    statements,
    variables,
)
from flake8_interactions.flow.activations import Activation
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    VOID,
    ClassValue,
    Closure,
    Lead,
    Mapping,
    Thing,
    Unknown,
)
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import NONE, Arguments, Value, union
from flake8_interactions.syntax import ir

if TYPE_CHECKING:
    from flake8_interactions.flow.analysis import Analysis


def start(analysis: Analysis, closure: Closure) -> None:
    """Run a function as if something outside the project had called it."""
    if closure in analysis.started:
        return
    analysis.started.add(closure)
    if isinstance(closure.owner, ClassValue):
        prepare_instance(analysis, closure.owner)
    analysis.roots.append(Activation(calls.context_for(analysis, closure, ()), (), None, None))
    analysis.run(analysis.roots[-1])


def prepare_instance(analysis: Analysis, made: ClassValue) -> None:
    """An instance that we did not see made has still been through its constructors."""
    for owner in classes.lineage(made):
        for name in CONSTRUCTORS:
            for constructor in owner.stored(name):
                if isinstance(constructor, Closure) and not constructor.contexts:
                    start(analysis, constructor)


def run(analysis: Analysis, activation: Activation) -> None:
    frame = Frame(analysis, activation)
    closure = activation.context.closure
    if closure is None:
        for program in frame.module.programs:
            frame.evaluate(program)
        return
    definition = closure.function.lowered()
    frame.this = activation.this or classes.receivers(frame, closure)
    if activation.arguments is None and len(frame.this) > 1:
        _run_for_each_instance(frame, closure)
        return
    parameters = list(definition.parameters)
    if definition.this:
        variables.assign_variable(frame, definition.this, frame.this or (frame.unknown(definition),))
    elif closure.function.binding is ir.Binding.FIRST_PARAMETER and parameters:
        is_unbound = not activation.this and activation.arguments is not None  # Base.method(self)
        if not is_unbound:
            patterns.bind(frame, parameters.pop(0).target, frame.this, definition)
    _bind_parameters(frame, closure, parameters)
    frame.evaluate(definition.body)
    if definition.returns and (frame.module.is_seed or closure.awake):
        result = activation.result.value or (frame.unknown(definition.returns),)
        declared = declarations.annotated(frame, result, definition.returns)
        frame.ruled_out = False
        statements.give_back(frame, tuple(atom for atom in declared if isinstance(atom, Api)))


def _run_for_each_instance(frame: Frame, method: Closure) -> None:
    """One subclass's methods work with each other, and never with those of its siblings."""
    analysis = frame.analysis
    for instance in frame.this:
        key = (
            calls.context_for(
                analysis, method, (instance.node,) if isinstance(instance, Thing) and instance.node else ()
            ),
            (instance,),
            None,
        )
        if key not in analysis.activations:
            analysis.activations[key] = Activation(*key, None)
            analysis.run(analysis.activations[key])
        analysis.activations[key].callers += 1
        frame.activation.callees.append(analysis.activations[key])


def callers_of(analysis: Analysis, closure: Closure) -> Lead:
    if closure.callers is None:
        closure.callers = Lead(partial(analysis.find_callers, closure))
    return closure.callers


def _bind_parameters(frame: Frame, closure: Closure, parameters: list[ir.Parameter]) -> None:
    arguments = frame.activation.arguments
    mocks = doubles.patched_arguments(frame, closure.function.lowered()) if frame.module.is_test else []
    declared = declarations.props_of(closure.function)
    for position, parameter in enumerate(parameters):
        if position < len(mocks):
            value = mocks[position]
        elif arguments is None and frame.module.is_test and (fixture := doubles.fixture(frame, parameter)):
            value = fixture
        elif arguments is None:
            value = (frame.unknown(parameter, callers_of(frame.analysis, closure)),)
            value = union(value, () if position else shared_state.passed_object(frame, closure.function))
            value = union(value, conditions.present(frame.evaluate(parameter.default)) if parameter.default else ())
        else:
            value = _argument(frame, parameters, position, arguments)
        if parameter.passing in (ir.Passing.PLAIN, ir.Passing.FIELD):
            value = declarations.annotated(frame, value, parameter.annotation or (None if position else declared))
        patterns.bind(frame, parameter.target, value, parameter)
        if parameter.passing is ir.Passing.FIELD and isinstance(parameter.target, ir.Name):
            for instance in frame.this:
                if isinstance(instance, Thing):
                    frame.store(instance, parameter.target.name, value)


def _argument(frame: Frame, parameters: list[ir.Parameter], position: int, arguments: Arguments) -> Value:
    parameter = parameters[position]
    if parameter.passing is ir.Passing.KEYWORDS:
        others = frame.thing(Mapping, parameter)
        named = [other.target.name for other in parameters if isinstance(other.target, ir.Name)]
        collections.copy_fields(frame, (arguments.keywords,) if arguments.keywords else (), others, named)
        return (others,)
    if parameter.passing is ir.Passing.REST:
        surplus = arguments.positional[position:]
        return (
            frame.sequence(parameter, sum(surplus, arguments.rest))
            if arguments.rest
            else collections.pairs(frame, parameter, *surplus)
        )
    follows_rest = any(earlier.passing is ir.Passing.REST for earlier in parameters[:position])
    if position < len(arguments.positional) and not follows_rest:
        given = arguments.positional[position]
        if given != NONE or not parameter.default or frame.module.python:
            return given
    value = () if follows_rest else arguments.rest
    if len(value) == 1 and isinstance(value[0], Unknown) and value[0].lead is VOID:
        value = (frame.unknown(parameter, VOID),)  # A library passes something else for each parameter.
    if arguments.keywords and isinstance(parameter.target, ir.Name):
        value = frame.read(arguments.keywords.slot(parameter.target.name)) or value
        if not value and any(isinstance(source, Unknown) for source in arguments.keywords.sources):
            value = (frame.unknown(parameter),)
    if not value and parameter.default:
        return frame.evaluate(parameter.default)
    is_injected = frame.function and frame.function.preamble
    return value or ((frame.unknown(parameter),) if is_injected else NONE)
