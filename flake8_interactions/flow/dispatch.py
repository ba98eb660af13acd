"""Decides what a method call means: the project's own method, a step in reading a response, or a builtin."""

from __future__ import annotations

from flake8_interactions.flow import (
    calls,
    classes,
    comparisons,
    duck_typing,
    fields,
    http,
    library,
    methods,
    models,
    streams,
)
from flake8_interactions.flow.facts import Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Builtin, Instance, Mapping, Sequence, Serialized, Thing, Unknown
from flake8_interactions.flow.registries import METHODS, STREAM_METHODS
from flake8_interactions.flow.roles import RAW_ROLES, Api, Form, Role
from flake8_interactions.flow.values import NONE, OPAQUE, Arguments, Atom, Literal, Text, Value, text, union
from flake8_interactions.syntax import ir

LINE_READERS = frozenset(
    {"split", "splitlines", "readline", "readlines", "iter_lines", "aiter_lines", "events", "match"}
)
# On a response or its lines, these mean what they mean on any promise, list or string.
CALLBACKS_AND_TESTS = frozenset(
    {
        *("then", "map", "flatMap", "forEach", "some", "every", "filter", "find", "findLast"),
        *("startswith", "startsWith", "endswith", "endsWith", "includes", "indexOf"),
    }
)


def call_method(frame: Frame, node: ir.Call, receiver: Value, callee: ir.Attribute, arguments: Arguments) -> Value:
    name = callee.name
    found: Value = ()
    plain: Value = ()  # Receivers that have no such method of their own.
    for atom in receiver:
        if isinstance(atom, Api) and atom.role in RAW_ROLES:
            found = union(found, _call_on_response(methods.Invocation(frame, node, (atom,), name, arguments), atom))
        elif (own := _own_method(frame, callee, atom, arguments)) is None:
            plain += (atom,)
        else:
            is_alone = len(receiver) == 1
            result = calls.call(frame, node, own, arguments if is_alone else _for_one(frame, arguments, atom, receiver))
            for made in () if is_alone else result:
                frame.returned_by.setdefault(made, set()).add(atom)
            found = union(found, result)
    if not plain or (found and plain == NONE):
        return found if receiver else library.call_unknown(frame, node, None, arguments)
    for atom in plain:
        if isinstance(atom, Unknown) and atom.lead and any(given.matters for given in arguments.atoms()):
            frame.analysis.follow(
                atom.lead, any(isinstance(given, Api) and not given.is_faint for given in arguments.atoms())
            )
    return union(found, METHODS.get(name, _other_method)(methods.Invocation(frame, node, plain, name, arguments)))


def _for_one(frame: Frame, arguments: Arguments, receiver: Atom, candidates: Value) -> Arguments:
    """In `provider.read(provider.send())`, each provider is handed only what it has made itself."""
    own = _definitions(receiver)
    others = [node for candidate in candidates for node in _definitions(candidate) if node not in own]

    def is_foreign(atom: Atom) -> bool:
        makers = frame.returned_by.get(atom)
        if makers and receiver not in makers and makers.issubset(candidates):
            return True
        made = atom.source.node if isinstance(atom, Api) else atom.node if isinstance(atom, Thing) else None
        return made is not None and any(other is not made and other.contains(made) for other in others)

    if not own or not others:
        return arguments
    return arguments._replace(
        positional=tuple(tuple(a for a in value if not is_foreign(a)) for value in arguments.positional)
    )


def _definitions(atom: Atom) -> list[ir.Node]:
    things = (
        classes.lineage(atom.of_class) if isinstance(atom, Instance) else [atom] if isinstance(atom, Mapping) else []
    )
    return [thing.node for thing in things if thing.node]


def _own_method(frame: Frame, callee: ir.Attribute, atom: Atom, arguments: Arguments) -> Value | None:
    name = callee.name
    if isinstance(atom, Api):
        return classes.bound(frame, callee, models.own_member(atom, name), atom) or None
    if not isinstance(atom, Thing) or isinstance(atom, (Sequence, Serialized)):
        return None
    if name in METHODS and classes.is_callable(atom):
        return None
    if name == "pipe" and any(isinstance(stage, Builtin) for stage in arguments.atoms()):
        return None
    if isinstance(atom, Mapping) and (frame.module.python or not frame.read(atom.slot(name))):
        return None
    own = fields.read(frame, callee, (atom,), name, None, Spelling.ATTRIBUTE)
    stand_in = own[0] if len(own) == 1 and isinstance(own[0], Unknown) and own[0].parent is atom else None
    if (
        stand_in
        and stand_in.model
        and name not in METHODS
        and (method := classes.method_of(frame, callee, stand_in.model))
    ):
        return method
    if stand_in and name not in METHODS and (method := duck_typing.method(frame, callee, stand_in, arguments)):
        return method
    if stand_in is None or name not in METHODS or library.claims(frame, stand_in, arguments):
        return own
    return None


def _other_method(call: methods.Invocation) -> Value:
    if call.name in STREAM_METHODS and not call.frame.module.python:
        return STREAM_METHODS[call.name](call)
    streamed = [
        a for a in call.receiver if isinstance(a, (Text, Literal)) or (isinstance(a, Api) and a.role is not Role.DATA)
    ]
    result = library.call_unknown(call.frame, call.node, None, call.arguments)
    if raw := tuple(atom for atom in result if isinstance(atom, Api) and atom.role in RAW_ROLES):
        return raw  # /^data: (.*)/.exec(line)
    return text() if streamed and not any(isinstance(atom, Api) for atom in streamed) else OPAQUE


def _call_on_response(call: methods.Invocation, raw: Api) -> Value:
    frame, source = call.frame, raw.source
    if call.name == "json":  # A whole response that parses as JSON was no stream, whatever its URL might have been.
        return (source.value(Role.INTERACTION, Form.REST) if raw.role is Role.RESPONSE else streams.parsed(raw),)
    if call.name == "parse" and raw.form is Form.SDK:
        return (source.value(Role.STREAM if source.streams else Role.INTERACTION),)
    if call.name in ("addEventListener", "on", "once"):
        comparisons.name_test(frame, call.node, (raw,), call.arguments.at(0))
        call.call_back((raw,), position=1)
    elif call.name in ("write", "end", "send"):
        http.send_body(frame, call.node, source, call.arguments.at(0))
    elif call.name in ("add_header", "setHeader"):
        headers = frame.thing(Mapping, call.node)
        fields.write_under(frame, headers, call.arguments.at(0), call.arguments.at(1), call.node, call.argument_node(1))
        http.send_body(frame, call.node, source, (headers,))
    elif call.name in LINE_READERS:
        return (source.value(Role.LINE, raw.form),)
    elif call.name in CALLBACKS_AND_TESTS:
        return METHODS[call.name](call)
    elif call.name in ("pipe", "pipeThrough", "subscribe"):
        return STREAM_METHODS[call.name](call)
    return (raw,)
