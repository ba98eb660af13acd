"""One HTTP layer often serves every provider, so our values reach code that was written for the others."""

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Read, Send
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import strings, value_of
from flake8_interactions.syntax import ir

OWN_FIELDS = schema.OUTPUT_PROPERTIES.union(
    ("steps", "outputs", "event_type", "total_input_tokens", "total_output_tokens", "total_thought_tokens")
)


def is_read_for_this_api(facts: Facts, read: Read) -> bool:
    """Our parser of a REST body makes the request, or reads a field of ours too."""
    value, program = read.receiver, read.token.program
    if value.form is not Form.REST or _is_beside(read.token, value.origin.node, value.origin.url):
        return True
    others = (other for link in value.lineage() for other in facts.reads_of[link.subject])
    return any(other.name in OWN_FIELDS and other.token.program is program for other in others)


def is_built_for_this_api(facts: Facts, send: Send, token: ir.Node) -> bool:
    """Our REST body is built beside the URL, or beside a sign of Gemini."""
    if send.origin.url is None:
        return True
    writes = [write for key in ("model", "agent") for write in settings(facts, send, key)]
    ours = [write.node for write in writes if any(map(_is_geminis, strings(value_of(write))))]
    ours += [write.node for key in sorted(schema.TELLING_PARAMETERS) for write in settings(facts, send, key)]
    return _is_beside(token, send.origin.url, *ours)


def _is_beside(token: ir.Node, *nodes: ir.Node | None) -> bool:
    return any(node and node.snippet.page.path == token.snippet.page.path for node in nodes)


def _is_geminis(name: str) -> bool:
    return any(family in name for family in schema.MODEL_FAMILIES)
