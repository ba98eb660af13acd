"""Where a request goes: to which service, and to which version of it."""

from __future__ import annotations

import re

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Send, reachable
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Literal, Object, Plain, Value, objects, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dotted_name

CLIENT_CLASS = re.compile(r"google\.genai(?:\.client)?\.Client|\S*@google/genai\S*\.GoogleGenAI")
# What stands between a client and its method.
CLIENT_VIEWS = schema.RAW_RESPONSE_VIEWS | {"aio", "interactions"}
VERTEX_OPTIONS = ("vertexai", "enterprise")


def named_ids(facts: Facts, send: Send) -> list[Literal]:
    """The strings that may be the request's model or agent."""
    writes = [write for key in ("model", "agent") for write in settings(facts, send, key)]
    return [value for write in writes for value in value_of(write) if isinstance(value, Literal)]


def clients(facts: Facts, send: Send) -> list[ir.Call | None]:
    """The calls that make the clients of an SDK call. None stands for a client from elsewhere."""
    callee = bare(send.node.callee) if isinstance(send.node, ir.Call) else None
    if send.origin.evidence is not Evidence.CALL or not isinstance(callee, ir.Attribute):
        return [None]
    client = bare(callee.receiver)
    while isinstance(client, ir.Attribute) and client.name in CLIENT_VIEWS:
        client = bare(client.receiver)
    return [_constructor(value) for value in facts.ask.values(client) if value is not Plain.NONE] or [None]


def _constructor(client: Value) -> ir.Call | None:
    call = client.node if isinstance(client, Object) else None
    return call if isinstance(call, ir.Call) and CLIENT_CLASS.fullmatch(dotted_name(call.callee) or "") else None


def options_of(facts: Facts, call: ir.Call) -> list[Object]:
    """The records among its arguments, with all that they copy."""
    given = objects(value for node in (*call.arguments, call.keywords) if node for value in facts.ask.values(node))
    return [*reachable(given, lambda part: objects(part.sources()))]


def goes_to_vertex(facts: Facts, send: Send) -> bool:
    """Whether it is known to go nowhere else."""
    if send.origin.evidence is Evidence.REQUEST:
        return "aiplatform." in send.address and schema.GEMINI_HOST not in send.address
    return all(call and _vertex_flags(facts, call) == {Plain.TRUE} for call in clients(facts, send))


def _vertex_flags(facts: Facts, call: ir.Call) -> set[Value]:
    return {value for options in options_of(facts, call) for key in VERTEX_OPTIONS for value in options.stored(key)}
