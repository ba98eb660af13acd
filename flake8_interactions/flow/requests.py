"""Recognises calls of the SDK's methods, and records what a request is made of."""

import re

from flake8_interactions import schema
from flake8_interactions.flow import imports
from flake8_interactions.flow.facts import Send
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import ClassValue, Instance, Key, Mapping, Thing, Unknown
from flake8_interactions.flow.roles import Api, Evidence, Role, Source
from flake8_interactions.flow.values import Arguments, Literal, Value, strings
from flake8_interactions.syntax import ir

CLIENT_WORDS = re.compile(r"client|gen_?ai|gemini|google|\bai\b|\baio\b|sdk|\bapi\b", re.IGNORECASE)


def source_at(frame: Frame, node: ir.Node, evidence: Evidence, variant: object = None) -> Source:
    sources = frame.context.api_sources
    return sources.get((node, variant)) or sources.setdefault((node, variant), Source(frame.place(node), evidence))


def resource_of(method: object) -> Unknown | None:
    """For `client.interactions.create` and its siblings, the `client.interactions`."""
    if not isinstance(method, Unknown) or method.label not in schema.METHODS:
        return None
    owner = method.parent
    if isinstance(owner, Unknown) and owner.label in schema.RAW_RESPONSE_VIEWS:
        owner = owner.parent
    return owner if isinstance(owner, Unknown) and is_resource(owner) else None


def is_resource(thing: Unknown) -> bool:
    node = thing.node
    named = isinstance(node, ir.Parameter) and isinstance(node.target, ir.Name) and node.target.name == imports.RESOURCE
    return named or thing.label == imports.RESOURCE


def call_sdk(frame: Frame, node: ir.Node, method: Unknown, resource: Unknown, arguments: Arguments) -> Value | None:
    """The result of the call, or None if nothing shows that it is Gemini's."""
    is_create = method.label == "create"
    given = (*(arguments.at(0) if is_create and not frame.module.python else ()), *_keywords(arguments))
    bodies = _with_nested(frame, given if is_create else (*given, *arguments.at(1)))
    traced = (resource.name or "").startswith(imports.SDK_PREFIXES)
    if not traced and not (
        _is_creation(frame, bodies) if is_create else _is_retrieval(frame, node, resource, arguments)
    ):
        frame.analysis.trace(resource)
        frame.analysis.send(bodies if is_create else ())
        return None
    source = source_at(frame, node, Evidence.CALL)
    source.resource = None if traced or is_create else resource
    source.fetched = not is_create
    identifiers = [atom for atom in arguments.at(0) + field_of(frame, bodies, "id") if isinstance(atom, Api)]
    source.from_agent |= bool(field_of(frame, bodies, "agent")) or any(atom.source.from_agent for atom in identifiers)
    if is_create:
        frame.store(resource, Key.CONFIRMED, (resource,))
    options = tuple(atom for atom in arguments.atoms() if isinstance(atom, Mapping))
    record_send(frame, node, source, bodies if is_create else (), options + client_settings(resource))
    source.streams = asks_for_stream(frame, bodies)
    if method.parent is not resource:
        return (source.value(Role.RESPONSE),)
    stream, interaction = source.value(Role.STREAM), source.value(Role.INTERACTION)
    is_open = any(isinstance(body, Unknown) or body.sources for body in bodies)
    return (
        (stream,)
        if source.streams
        else (interaction, stream)
        if is_open or field_of(frame, bodies, "stream")
        else (interaction,)
    )


def asks_for_stream(frame: Frame, bodies: tuple[Thing, ...]) -> bool:
    flags = field_of(frame, bodies, "stream")
    return bool(flags) and all(isinstance(flag, Literal) and flag.value for flag in flags)


def _keywords(arguments: Arguments) -> Value:
    return (arguments.keywords,) if arguments.keywords else ()


def _with_nested(frame: Frame, value: Value) -> tuple[Thing, ...]:
    bodies = tuple(atom for atom in value if isinstance(atom, Thing))
    nested = [
        atom for key in schema.NESTED_REQUESTS for atom in field_of(frame, bodies, key) if isinstance(atom, Thing)
    ]
    return (*bodies, *nested)


def field_of(frame: Frame, owners: tuple[Thing, ...], name: str) -> Value:
    return tuple(atom for owner in owners for atom in frame.read(owner.slot(name)))


def _is_creation(frame: Frame, bodies: tuple[Thing, ...]) -> bool:
    models = field_of(frame, bodies, "model") + field_of(frame, bodies, "agent")
    if (models and field_of(frame, bodies, "input")) or any("gemini" in model for model in strings(models)):
        return True
    if any(field_of(frame, bodies, name) for name in schema.TELLING_PARAMETERS):
        return True
    is_open = any(isinstance(body, Unknown) or body.sources for body in bodies)
    return (is_open or bool(models or field_of(frame, bodies, "input"))) and frame.module.speaks_of_gemini


def _is_retrieval(frame: Frame, node: ir.Node, resource: Unknown, arguments: Arguments) -> bool:
    """`.interactions.get(key)` is also a dict, a Map or a Django manager, so the code around must say Gemini."""
    given = arguments.keywords.slots.items() if arguments.keywords else ()
    keywords = {key for key, slot in given if isinstance(key, str) and slot.value}
    if not keywords <= schema.GET_PARAMETERS or (frame.module.python and len(arguments.positional) > 1):
        return False
    options = tuple(atom for atom in (*_keywords(arguments), *arguments.at(1)) if isinstance(atom, Thing))
    if frame.read(resource.slot(Key.CONFIRMED)) or field_of(frame, options, "last_event_id"):
        return True
    if isinstance(resource.parent, (Instance, Mapping)) or resource.parent is None or not frame.module.speaks_of_gemini:
        return False
    call = node.callee.text if isinstance(node, ir.Call) and node.name in schema.METHODS else node.text
    owner = call.rpartition(imports.RESOURCE)[0]
    return (
        not owner
        or bool(CLIENT_WORDS.search(owner))
        or len(owner.strip(".?!")) == 1
        or bool(field_of(frame, options, "stream"))
    )


def is_plainly_something_else(resource: Unknown) -> bool:
    """Whether the program uses it in a way that the SDK's resource does not allow."""
    return any(
        key is Key.ELEMENT or (isinstance(key, str) and key not in schema.RESOURCE_MEMBERS) for key in resource.slots
    )


def client_settings(thing: Thing | None) -> tuple[Thing, ...]:
    """The objects that a method was reached through, and the options that they were made with."""
    settings: list[Thing] = []
    while isinstance(thing, Unknown):
        if thing.arguments:
            settings += [thing, *(atom for atom in thing.arguments.atoms() if isinstance(atom, Mapping))]
        thing = thing.parent
    return tuple(settings)


def record_send(
    frame: Frame, node: ir.Node, source: Source, bodies: tuple[Thing, ...], settings: tuple[Thing, ...]
) -> None:
    frame.module.sends = frame.module.is_seed
    closure = frame.context.closure
    if closure and isinstance(closure.owner, ClassValue):
        frame.analysis.want(closure.owner)  # A subclass may fill in the request, or take the reply.
    frame.analysis.send(bodies + tuple(thing for thing in settings if isinstance(thing, Mapping)))
    frame.record(Send(frame.place(node), source, bodies, settings))


def declare_request(frame: Frame, node: ir.Node, value: Value) -> None:
    """A value is annotated with the SDK's type of a request."""
    record_send(frame, node, source_at(frame, node, Evidence.TYPE), _with_nested(frame, value), ())
