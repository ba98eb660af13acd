"""Event emitters and signals: a listener is given what the program emits."""

from __future__ import annotations

from itertools import product

from flake8_interactions.flow import collections, comparisons, expressions, methods
from flake8_interactions.flow.heap import Key, Thing
from flake8_interactions.flow.registries import method
from flake8_interactions.flow.roles import Api, Role
from flake8_interactions.flow.values import OPAQUE, Value, strings, union


@method("emit")
def _emit(call: methods.Invocation) -> Value:
    names, payload = call.arguments.at(0), call.arguments.at(1)
    tags = tuple(atom for atom in names if isinstance(atom, Api))
    for emitter in call.receiver:
        if isinstance(emitter, Thing) and (tags or any(isinstance(atom, Api) for atom in payload)):
            for key in [Key.EMITTED] if tags else [(Key.EMITTED, name) for name in strings(names)]:
                call.frame.store(emitter, key, tags + payload)
            call.frame.analysis.want(emitter)
    return OPAQUE


@method("on", "once")
def _listen(call: methods.Invocation) -> Value:
    """A listener for what the program emits under this name, or under each event's own."""
    frame, names = call.frame, call.arguments.at(0)
    emitters = [atom for atom in call.receiver if isinstance(atom, Thing)]
    emitted = tuple(atom for emitter in emitters for atom in frame.read(emitter.slot(Key.EMITTED)))
    events = tuple(atom for atom in emitted if isinstance(atom, Api) and atom.role is Role.EVENT)
    payloads = frame.assuming(comparisons.name_test(frame, call.node, emitted, names).when_true, events)
    if strings(names) == ["data"]:  # A stream of Node's.
        payloads += collections.elements(frame, tuple(filter(expressions.is_list, call.receiver)), call.node)
    for emitter, name in product(emitters, strings(names)):
        payloads = union(payloads, frame.read(emitter.slot((Key.EMITTED, name))))
    call.call_back(payloads or (frame.unknown(call.node),), position=1)
    return call.receiver
