"""Where a request goes: to which service, and to which version of it."""

from __future__ import annotations

import re

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Send
from flake8_interactions.flow.questions.requests import settings, with_sources
from flake8_interactions.flow.questions.versions import is_installed
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Literal, Object, Plain, Shape, Value, objects, value_of
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dotted_name, only_value

CLIENT_CLASS = re.compile(r"google\.genai(?:\.client)?\.Client|\S*@google/genai\S*\.GoogleGenAI")
# What stands between a client and its method.
CLIENT_VIEWS = schema.RAW_RESPONSE_VIEWS | {"aio", "interactions"}
VERTEX_OPTIONS = ("vertexai", "enterprise")
VERSION_OPTIONS = ("api_version", "apiVersion")
HTTP_OPTIONS = ("http_options", "httpOptions")
# With one of these, a client may go to another service.
REDIRECTIONS = ("base_url", "baseUrl", "credentials", "googleAuthOptions", "location", "project")
REDIRECTING_VARIABLES = re.compile(r"GOOGLE_GENAI_(?:API_VERSION|USE_)")


def clients(facts: Facts, send: Send) -> list[ir.Call | None]:
    """The calls that make the clients of an SDK call. None stands for a client from elsewhere."""
    callee = bare(send.node.callee) if isinstance(send.node, ir.Call) else None
    if send.origin.evidence is not Evidence.CALL or not isinstance(callee, ir.Attribute):
        return [None]
    values = objects(facts.ask.values(_client(callee.receiver)))
    # An annotation adds a value that no code makes.
    return [_constructor(value) for value in values if value.node] or [None]


def _client(view: ir.Node) -> ir.Node:
    """`client` in `client.aio.interactions`, also where a view of it has a variable."""
    view = bare(view)
    held = only_value(view)
    inner = held if isinstance(held, ir.Attribute) and held.name in CLIENT_VIEWS else view
    return _client(inner.receiver) if isinstance(inner, ir.Attribute) and inner.name in CLIENT_VIEWS else view


def deletions(facts: Facts) -> list[ir.Call]:
    """The calls of `interactions.delete` in files that import the SDK. They give no value, so the flow notes none."""
    mark = "interactions.delete("
    programs = (program for program in facts.programs if mark in program.source.code)
    programs = (program for program in programs if re.search(schema.SDK_IMPORT, program.once(_page_code)))
    nodes = (node for program in programs for node in program.walk(lambda function: mark in function.source))
    return [node for node in nodes if isinstance(node, ir.Call) and f"{node.callee.text}(".endswith(mark)]


def _page_code(program: ir.Program) -> str:
    """With the other snippets and the magics around it."""
    return language_of(program.source).code_in(program.source.page.text)


def _constructor(client: Value) -> ir.Call | None:
    call = client.node if isinstance(client, Object) else None
    return call if isinstance(call, ir.Call) and CLIENT_CLASS.fullmatch(dotted_name(call.callee) or "") else None


def options_of(facts: Facts, call: ir.Call) -> list[Object]:
    """The records among its arguments, with all that they copy."""
    given = objects(value for node in (*call.arguments, call.keywords) if node for value in facts.ask.values(node))
    return [*with_sources(given)]


def goes_to_vertex(facts: Facts, send: Send) -> bool:
    """Whether it is known to go nowhere else."""
    if send.origin.evidence is Evidence.REQUEST:
        return "aiplatform." in send.address and schema.GEMINI_HOST not in send.address
    return all(call and _vertex_flags(facts, call) == {Plain.TRUE} for call in clients(facts, send))


def _vertex_flags(facts: Facts, call: ir.Call) -> set[Value]:
    return {value for options in options_of(facts, call) for key in VERTEX_OPTIONS for value in options.stored(key)}


def goes_to_v1(facts: Facts, send: Send) -> bool:
    """Whether it is known to go to the Gemini API's /v1/: by its URL, by a setting, or by the default of its SDK."""
    if send.origin.evidence is Evidence.REQUEST:
        return schema.GEMINI_HOST in send.address and set(re.findall(r"\bv1\w*", send.address)) == {"v1"}
    own = [value for write in settings(facts, send, "api_version") for value in value_of(write)]
    return all(call and _calls_v1(facts, send, call, own) for call in clients(facts, send))


def _calls_v1(facts: Facts, send: Send, client: ir.Call, versions: list[Value]) -> bool:
    options = options_of(facts, client)
    for nested in [value for part in options for key in HTTP_OPTIONS for value in objects(part.stored(key))]:
        call = nested.node
        is_made = isinstance(call, ir.Call) and (dotted_name(call.callee) or "").endswith(".HttpOptions")
        options += options_of(facts, call) if isinstance(call, ir.Call) and is_made else with_sources([nested])
    if any(part.shape is not Shape.RECORD or any(map(part.writes, REDIRECTIONS)) for part in options):
        return False
    if _vertex_flags(facts, client) - {Plain.FALSE} or REDIRECTING_VARIABLES.search(client.program.once(_page_code)):
        return False
    versions = versions or [value for part in options for key in VERSION_OPTIONS for value in part.stored(key)]
    if versions:
        return all(isinstance(version, Literal) and version.value == "v1" for version in versions)
    return is_installed(facts, send.node, schema.FIRST_V1_VERSION)
