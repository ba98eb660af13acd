"""Calls of code that we cannot see. It is taken to call what it is given, and to hand on a response."""

from __future__ import annotations

import re

from flake8_interactions import schema
from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    declarations,
    doubles,
    functions,
    http,
    imports,
    requests,
)
from flake8_interactions.flow.facts import Escape, Send
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import VOID, ClassValue, Key, Mapping, Thing, Unknown
from flake8_interactions.flow.roles import RAW_ROLES, Api, Evidence
from flake8_interactions.flow.values import Arguments, Atom, Literal, Text, Value, union
from flake8_interactions.syntax import ir

# Functions that return the function that they are given, wrapped.
DECORATORS = re.compile(
    r"useCallback|debounce|throttle|memo(?:ize)?$|cache|wraps|promisify|sync_to_async|async_to_sync|forwardRef|retry\(\)"
)
DISPLAYS = re.compile(r"(?i)print|log|debug|info|warn|error|exception|echo|repr|dir$|type$|bool$|Boolean$|id$")
RUNNERS = ("to_thread", "run_in_executor", "submit", "run_in_threadpool", "run_sync")


def claims(frame: Frame, callee: Unknown, arguments: Arguments) -> bool:
    """Whether a call that looks like a dict's or a list's method is something else, as `requests.get(url)` is."""
    if (
        functions.handler_of(callee)
        or requests.resource_of(callee)
        or (callee.parent and declarations.sdk_class(callee.parent))
    ):
        return True
    return (
        callee.label == "get" and (callee.name or "").partition(".")[0] != "os" and http.is_addressed(callee, arguments)
    )


def call_unknown(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments) -> Value:
    name = str(callee.label or callee.name or "") if callee else ""
    if callee:
        if (resource := requests.resource_of(callee)) and (
            result := requests.call_sdk(frame, node, callee, resource, arguments)
        ):
            _retract(frame, node, callee)
            return result
        if frame.module.is_test and (mock := doubles.call_in_test(frame, node, callee, arguments)):
            return mock
        if handler := functions.handler_of(callee):
            return handler(functions.Invocation(frame, node, name.rpartition(".")[2], arguments))
        if made := _sdk_object(frame, node, callee, arguments):
            return made
    atoms = arguments.atoms()
    if callee and callee.lead and not callee.lead.followed:
        for atom in atoms:
            if atom.matters or (callee.lead.loads and isinstance(atom, Thing) and atom.sent):
                frame.analysis.follow(callee.lead, is_sure=isinstance(atom, Api) and not atom.is_faint)
            elif isinstance(atom, Thing):
                atom.leads[callee.lead] = None
                if callee.lead.loads:
                    atom.builders[callee.lead] = None
    response = http.call_http(frame, node, name, callee, arguments)
    if response:
        _retract(frame, node, callee)
    if response and callee and callee.label == "open" and callee.parent:  # An XMLHttpRequest keeps its reply.
        frame.store(callee.parent, "responseText", response)
    passed_on = response or _raw_among(arguments)
    result = _call_backs(frame, node, callee, arguments, passed_on)
    is_seen = callee is not None and callee.lead is not None and callee.lead.spent
    if not response and not is_seen and not DISPLAYS.search(name):
        note_escapes(frame, node, atoms)
    if passed_on or any(atom.matters or classes.is_callable(atom) for atom in result):
        return union(passed_on, result)
    # The function may only add to a URL.
    addresses = tuple(atom for atom in arguments.at(0) if isinstance(atom, (Literal, Text)) and atom.matters)
    return union(result, (_result(frame, node, callee, arguments), *addresses))


def _retract(frame: Frame, node: ir.Node, callee: Unknown | None) -> None:
    """An earlier run may have stored a stand-in for the result, before the call was known to be to the API."""
    earlier = [frame.context.things.get((Unknown, node, callee))]
    for stand_in in earlier:
        if isinstance(stand_in, Unknown) and stand_in.lead is not VOID:
            stand_in.lead = VOID
            earlier += [slot.placeholder for slot in stand_in.slots.values()]


def note_escapes(frame: Frame, node: ir.Node, atoms: list[Atom]) -> None:
    for atom in atoms:
        if isinstance(atom, Api):
            frame.record(Escape(frame.place(node), atom))
        elif isinstance(atom, Thing):
            atom.escapes = True
            frame.activation.handed_out.append(atom)


def _result(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments) -> Unknown:
    made = frame.thing(Unknown, node, callee)
    made.arguments = arguments
    if callee:
        made.lead, made.parent, made.depth = callee.lead, callee, callee.depth + 1
        is_fluent = callee.lead and not callee.lead.action and callee.field_depth == 1  # builder().a().b()
        made.field_depth = 0 if is_fluent or (callee.lead and callee.lead.loads) else callee.field_depth
        made.model = next((atom for atom in arguments.at(0) if isinstance(atom, ClassValue)), callee.model)
        made.name = callee.name and callee.name[:200] + "()"
        if callee.depth > imports.MAX_DEPTH:
            return frame.unknown(node)
        # A class keeps its keyword arguments: SimpleNamespace(outputs=...), HttpOptions(headers=...).
        if arguments.keywords and str(callee.label or callee.name)[:1].isupper():
            collections.copy_fields(frame, (arguments.keywords,), made)
            made.slot(imports.RESOURCE).is_double = arguments.keywords.slot(imports.RESOURCE).is_double
        if callee.label in declarations.CLIENT_CLASSES and (callee.name or "").startswith(imports.SDK_PREFIXES):
            _note_client(frame, node, arguments)
    return made


def _note_client(frame: Frame, node: ir.Node, arguments: Arguments) -> None:
    """The revision header means nothing to the SDK's other resources, so on its client it is always ours."""
    settings = tuple(atom for atom in arguments.atoms() if isinstance(atom, Mapping))
    if settings:
        frame.analysis.send(settings)
        frame.record(Send(frame.place(node), requests.source_at(frame, node, Evidence.CLIENT), (), settings))


def _sdk_object(frame: Frame, node: ir.Node, callee: Unknown, arguments: Arguments) -> Value:
    """`Interaction.model_validate(body)`, or a part of a request such as `UserInputStep(content=...)`."""
    if isinstance(callee.parent, Unknown) and callee.label in ("model_validate", "model_construct", "construct"):
        declared = declarations.sdk_value(frame, callee.parent, node)
        return (declared,) if declared else ()
    name = declarations.sdk_class(callee)
    if name is None:
        return ()
    made = frame.thing(Mapping, node, callee)
    collections.copy_fields(frame, tuple(arguments.atoms()), made)
    for table in schema.STEP_CLASSES, schema.CONTENT_CLASSES:
        if (kind := table.get(name.removesuffix("Param"))) and not made.stored("type"):
            frame.store(made, "type", (Literal(node, kind),))
    return (made,)


def _raw_among(arguments: Arguments) -> Value:
    """A decoder or a line reader hands on the response that it is given, also as an option."""
    atoms = arguments.atoms()
    atoms += [
        inner
        for atom in atoms
        if isinstance(atom, Mapping) and atom.matters
        for slot in atom.slots.values()
        for inner in slot.value
    ]
    return tuple(dict.fromkeys(atom for atom in atoms if isinstance(atom, Api) and atom.role in RAW_ROLES))


def _call_backs(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments, raw: Value) -> Value:
    """`to_thread(f, a)`, `submit(f, a)`, `retry(f)`: a function that is given one is taken to call it."""
    for position, value in enumerate(arguments.positional):
        callbacks = tuple(filter(classes.is_callable, value))
        if callbacks and callee and DECORATORS.search(callee.name or ""):
            return callbacks
        if callbacks:
            signal = callee.parent if callee and callee.label == "connect" else None
            emitted = frame.read(signal.slot(Key.EMITTED)) if signal else raw
            given = Arguments((emitted,)) if emitted else arguments.after(position + 1)
            return calls.call(frame, node, callbacks, given._replace(rest=given.rest or (frame.unknown(node, VOID),)))
        if (
            callee
            and callee.label in RUNNERS
            and any(isinstance(a, Unknown) and (a.lead or functions.handler_of(a)) for a in value)
        ):
            return calls.call(frame, node, value, arguments.after(position + 1))
    owner = callee.parent if callee else None  # createParser({onEvent}).feed(chunk)
    made_with = owner.arguments.atoms() if raw and isinstance(owner, Unknown) and owner.arguments else []
    for options in arguments.atoms() + made_with if raw else ():  # fetchEventSource(url, {onmessage})
        for slot in [*options.slots.values()] if isinstance(options, Mapping) else ():
            if callbacks := tuple(filter(classes.is_callable, slot.value)):
                calls.call(frame, node, callbacks, Arguments((raw,)))
    return ()
