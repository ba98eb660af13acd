"""Web streams and RxJS. A stream is the list of what is put in it, and an observable is what it emits."""

from __future__ import annotations

from functools import partial

from flake8_interactions.flow import calls, collections, functions, methods
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Builtin, Key, Sequence
from flake8_interactions.flow.registries import METHODS, function, stream_method
from flake8_interactions.flow.roles import Api, Role
from flake8_interactions.flow.values import OPAQUE, Arguments, Value
from flake8_interactions.syntax import ir

MAPPING_OPERATORS = ("map", "mergeMap", "switchMap", "concatMap", "exhaustMap")
FILTERING_OPERATORS = ("filter", "takeWhile", "skipWhile", "first", "last", "find", "tap")


@function("ReadableStream")
def _readable(call: functions.Invocation) -> Value:
    controller = (call.frame.thing(Sequence, call.node),)
    calls.call(
        call.frame, call.node, collections.options(call.frame, call.first, "start", "pull"), Arguments((controller,))
    )
    return controller


@function("TransformStream")
def _transformer(call: functions.Invocation) -> Value:
    return call.first or (call.frame.unknown(call.node),)


@stream_method("pipeThrough")
def _pipe_through(call: methods.Invocation) -> Value:
    """A decoder or a parser from a library passes on what it is given."""
    transforms = collections.options(call.frame, call.arguments.at(0), "transform")
    if not transforms:
        return call.receiver
    controller = (call.frame.thing(Sequence, call.node),)
    calls.call(call.frame, call.node, transforms, Arguments((call.elements(), controller)), call.arguments.at(0))
    return controller


@stream_method("read")
def _read(call: methods.Invocation) -> Value:
    return METHODS["next"](call)


@function("rxjs.from")
def _from(call: functions.Invocation) -> Value:
    """A promise is not told from its result, so the promise of a stream emits both the stream and its events."""
    streams = tuple(atom for atom in call.first if isinstance(atom, Api) and atom.role is Role.STREAM)
    lists = tuple(atom for atom in call.first if isinstance(atom, Sequence))
    others = tuple(atom for atom in call.first if atom not in lists)
    return others + collections.elements(call.frame, streams + lists, call.node)


@function(
    *(f"{module}.{name}" for module in ("rxjs", "rxjs/operators") for name in MAPPING_OPERATORS + FILTERING_OPERATORS)
)
def _operator(call: functions.Invocation) -> Value:
    operator = call.frame.thing(Builtin, call.node)
    operator.run = partial(_apply, operator, call.name)
    call.frame.store(operator, Key.ELEMENT, call.first)
    return (operator,)


def _apply(operator: Builtin, name: str, frame: Frame, node: ir.Node, arguments: Arguments) -> Value:
    callback, site = frame.read(operator.slot(Key.ELEMENT)), operator.node or node
    if name in MAPPING_OPERATORS:
        return calls.call(frame, site, callback, arguments)
    passing = methods.passing(frame, site, callback, arguments.at(0))
    return passing if name in ("filter", "first", "last", "find") else arguments.at(0)


@stream_method("pipe")
def _pipe(call: methods.Invocation) -> Value:
    """Any other operator leaves the values as they are."""
    value = call.receiver
    for stage in call.arguments.positional:
        if operators := tuple(atom for atom in stage if isinstance(atom, Builtin)):
            value = calls.call(call.frame, call.node, operators, Arguments((value,)))
    return value


@stream_method("subscribe")
def _subscribe(call: methods.Invocation) -> Value:
    observer = call.arguments.at(0)
    calls.call(
        call.frame,
        call.node,
        collections.options(call.frame, observer, "next") or observer,
        Arguments((call.receiver,)),
    )
    return OPAQUE


@stream_method("toPromise")
def _to_promise(call: methods.Invocation) -> Value:
    return call.receiver
