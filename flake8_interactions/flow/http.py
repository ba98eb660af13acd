"""Recognises HTTP requests to the API's endpoint, whichever library makes them."""

import re

from flake8_interactions import schema
from flake8_interactions.flow import imports, requests, urls
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Instance, Key, Mapping, Serialized, Thing, Unknown
from flake8_interactions.flow.roles import Evidence, Form, Role, Source
from flake8_interactions.flow.values import Arguments, Literal, Mark, Text, Value, strings
from flake8_interactions.syntax import ir

URL_KEYS = frozenset(
    {"url", "uri", "base_url", "baseURL", "baseUrl", "prefixUrl", "host", "hostname", "path", "endpoint"}
)
BODY_KEYS = ("json", "body", "data", "payload", "content")
HTTP_VERBS = frozenset({"fetch", "get", "post", "request", "stream", "urlopen", "Request", "EventSource", "axios"})
MAY_REQUEST = re.compile(
    r"(?ai)fetch|get|post|request|send|stream|http|api|call|open|source|json|got|ky|axios|sse|retry|nock"
)
# Beside the endpoint's path, any of these in a file shows whose endpoint it is.
TELLING_WORDS = (schema.GEMINI_HOST, "x-goog-api-key", "previous_interaction_id")


def _address(callee: Unknown | None, arguments: Arguments) -> Value:
    """All that may be a part of the URL: the first arguments, the options, and the base that the client was given."""
    address = arguments.at(0) + arguments.at(1)
    for thing in (*arguments.atoms(), *requests.client_settings(callee)):
        if isinstance(thing, Mapping):
            address += tuple(atom for key, slot in thing.slots.items() if key in URL_KEYS for atom in slot.value)
        elif isinstance(thing, Unknown) and thing.arguments and callee:
            address += thing.arguments.at(0)
    return address


def is_addressed(callee: Unknown, arguments: Arguments) -> bool:
    return Mark.PATH in urls.marks_in(_address(callee, arguments)) and strings(arguments.at(0)) != [imports.RESOURCE]


def call_http(
    frame: Frame, node: ir.Node, name: str | None, callee: Unknown | None, arguments: Arguments
) -> Value | None:
    """A library's function that is given the endpoint, and is named like a request, is taken for one."""
    if not name or not MAY_REQUEST.search(name) or (name not in HTTP_VERBS and callee and callee.lead):
        return None
    address = _address(callee if name in HTTP_VERBS else None, arguments)
    if not any(atom.matters and isinstance(atom, (Literal, Text)) for atom in address):
        return None
    marks = urls.marks_in(address)
    if Mark.PATH not in marks:
        return None
    options = tuple(atom for atom in arguments.atoms() if isinstance(atom, Mapping))
    client = requests.client_settings(callee)
    bodies = tuple(
        body for body in request_bodies(frame, (*options, *arguments.at(1))) if body is not arguments.keywords
    )
    if not _is_gemini_endpoint(frame, marks, bodies):
        for atom in (*address, *client[:1], *([callee.parent] if callee and callee.parent else [])):
            frame.analysis.trace(atom)
        return None
    if callee and isinstance(callee.parent, Unknown) and isinstance(callee.parent.parent, Instance):
        frame.analysis.trace(callee.parent)  # Another method makes the session, and gives it its headers.
    streams = Mark.STREAM in marks or requests.asks_for_stream(frame, bodies)
    models = strings(requests.field_of(frame, bodies, "model"))
    source = requests.source_at(frame, node, Evidence.REQUEST, (marks, streams, *models))
    source.fetched, source.streams = Mark.BELOW_PATH in marks or name == "get", streams
    is_lyria = any(schema.LEGACY_VERTEX_MODEL_PREFIX in model for model in models or [frame.module.lowercase_code])
    source.exempt = is_lyria and Mark.GEMINI_HOST not in marks
    requests.record_send(frame, node, source, bodies, options + client)
    response = source.value(Role.RESPONSE, Form.REST)
    return (response,) if name in HTTP_VERBS else (response, *urls.joined(frame, [address]))


def request_bodies(frame: Frame, value: Value, depth: int = 2) -> tuple[Thing, ...]:
    """The value itself, what it serializes, and what it holds under `json`, `body` and the like."""
    found: tuple[Thing, ...] = ()
    for atom in value:
        if isinstance(atom, Serialized):
            found += request_bodies(frame, frame.read(atom.slot(Key.ELEMENT)), 0)
        elif isinstance(atom, (Mapping, Unknown, Instance)):
            inner = tuple(part for key in BODY_KEYS if depth for part in frame.read(atom.slot(key)))
            found += (atom, *request_bodies(frame, inner, depth - 1))
    return tuple(dict.fromkeys(found))


def send_body(frame: Frame, node: ir.Node, source: Source, value: Value) -> None:
    """`request.write(body)` or `request.add_header(...)`, after the request was opened."""
    bodies = request_bodies(frame, value)
    requests.record_send(frame, node, source, bodies, bodies)


def _is_gemini_endpoint(frame: Frame, marks: Mark, bodies: tuple[Thing, ...]) -> bool:
    if marks & (Mark.GEMINI_HOST | Mark.VERTEX_HOST):
        return True
    if marks & (Mark.OTHER_HOST | Mark.OWN_ROUTE):
        return False
    code = frame.module.lowercase_code
    if any(word in code for word in TELLING_WORDS) or ("google" in code and "last_event_id" in code):
        return True
    has_model = bool(requests.field_of(frame, bodies, "model") or requests.field_of(frame, bodies, "agent")) and bool(
        requests.field_of(frame, bodies, "input")
    )
    return (Mark.VERSION in marks or has_model) and frame.module.speaks_of_gemini
