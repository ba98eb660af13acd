"""What a function's decorators make of its result.

A decorated function is called as it is written. Only a result that matters is passed through the project's own
decorators, since one may wrap it or turn it into something else.
"""

from flake8_interactions import schema
from flake8_interactions.flow import calls, collections
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Builtin, Closure, Key, Partial, Sequence, Unknown
from flake8_interactions.flow.values import Arguments, Value
from flake8_interactions.syntax import ir


def apply(frame: Frame, node: ir.Node, closure: Closure, result: Value) -> Value:
    if "contextmanager" in closure.function.preamble:  # `with` is lowered as an assignment.
        return collections.elements(frame, tuple(atom for atom in result if isinstance(atom, Sequence)), node) or result
    if not any(atom.matters for atom in result):
        return result
    scope = Frame(frame.analysis, frame.activation, closure.context)
    for decorator in reversed(closure.function.lowered().decorators):
        if _find(scope, decorator):
            inner = frame.thing(Builtin, decorator, node)
            frame.store(inner, Key.ELEMENT, result)
            wrappers = calls.call(frame, node, scope.evaluate(decorator), Arguments(((inner,),)))
            if wrappers and all(isinstance(wrapper, Closure) for wrapper in wrappers):
                wrapped = calls.call(frame, node, wrappers, Arguments(rest=(frame.unknown(decorator),)))
                # A wrapper that hands the function to a library is taken to return its result.
                result = result if any(isinstance(atom, Unknown) for atom in wrapped) or not wrapped else wrapped
    return result


def register(frame: Frame, closure: Closure) -> None:
    """`@handles("step.delta")` files the function under the name, so that decorator is run where it stands."""
    if not any(name in closure.function.preamble for name in schema.EVENT_NAMES - {"error"}):
        return
    for decorator in closure.function.lowered().decorators:
        if isinstance(decorator, ir.Call):
            _find(frame, decorator)
            registrars = frame.evaluate(decorator)
            for registrar in registrars:
                frame.analysis.trace(registrar)
                if isinstance(registrar, Closure):
                    registrar.wanted = True
            calls.call(frame, decorator, registrars, Arguments(((closure,),)))


def _find(scope: Frame, decorator: ir.Node) -> bool:
    """Whether the decorator is a function of the project's, which will then be entered."""
    functions = scope.evaluate(decorator.callee if isinstance(decorator, ir.Call) else decorator)
    for function in functions:
        function = function.callee if isinstance(function, Partial) else function
        if isinstance(function, Closure):
            function.wanted = True  # Not by `want`: its other callers are no concern.
        elif isinstance(function, Unknown) and function.lead and function.lead.loads:
            scope.analysis.follow(function.lead)
    return any(isinstance(function, (Closure, Partial)) for function in functions)
