"""HTTP requests to the API's endpoint. Any unknown code that is handed the endpoint's address is taken to make one."""

from __future__ import annotations

import re
from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.api import ALL, Family
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.contexts import Context, together
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell, Graph, Label
from flake8_interactions.flow.heap import Allocation, load
from flake8_interactions.flow.labels import Joined, Text, path_in
from flake8_interactions.flow.origins.requests import (
    BODY_KEYS,
    Request,
    bodies_in,
    field_of,
    has_field,
    names_gemini,
    objects_in,
    streams,
)
from flake8_interactions.flow.reach import WITHIN
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Key, Origin, Shape, strings

URL_KEYS = ("url", "uri", "path", "endpoint")
BASE_KEYS = ("base_url", "baseURL", "baseUrl", "prefixUrl", "host", "hostname")
VERTEX_HOST = r"aiplatform\.(?:[\w.]+\.)?googleapis\.com"
OTHER_HOST = r"://(?!localhost|127\.)[\w-]+\.\w"
OTHER_PATH = r"/(?!v\d|interactions)[\w-]+/"
VERSION = r"\bv1(?:beta|alpha)\d?\b"
STREAM = r"stream=[tT]rue|alt=sse"


def watch_for_address(site: Site, callee: External) -> None:
    """It is an argument, an option, or a word of a command."""
    graph, options = site.graph, Cell()
    seen: set[tuple[Text, Context | None]] = set()

    def take(label: Label, context: Context | None, mask: int) -> None:
        if (path := path_in(label)) and (path, context) not in seen:
            seen.add((path, context))
            graph.decisions.append(partial(_decide, site, callee, label, context))

    def take_options(label: Label, context: Context | None, mask: int) -> None:
        take(label, context, mask)
        if label.tracked and isinstance(label, Allocation) and label.shape is Shape.RECORD:
            for key in () if options.labels else URL_KEYS:
                graph.watch(load(graph, options, key), take)
            graph.put(options, label, context)
        elif label.tracked and isinstance(label, Allocation) and label.shape is Shape.LIST and site.is_new(label):
            graph.watch(label.member(Key.ELEMENT), take)

    for cell in site.arguments.cells():
        graph.watch(cell, take_options)


def _decide(site: Site, callee: External, address: Label, context: Context | None) -> None:
    graph, path, given = site.graph, path_in(address), site.arguments.cells()
    assert path is not None
    client = [cell for link in callee.chain() if link.site for cell in link.site.arguments.cells()]
    url = " ".join(_strings(graph, [address], context))
    if not _is_google(url):
        bases = [load(graph, cell, key) for cell in given + client for key in BASE_KEYS] + client
        url += " " + " ".join(
            _strings(
                graph,
                [label for cell in bases for label in graph.ask(cell)],
                context,
            )
        )
    bodies = bodies_in(graph, given, BODY_KEYS, context)
    settings = [*given, *client, *(link.cell for link in callee.chain())]
    if not (_is_google(url) or _is_relay(site, path, url, bodies, settings, context)):
        if re.search(OTHER_PATH, url):
            _answer_otherwise(site, context)
        return
    if _is_lyria(site, url, bodies):
        site.unit.is_exempt = True
        _answer_otherwise(site, context)
        return
    path.is_requested = True
    # A helper that is handed the address sends requests to any service.
    site.unit.is_tied |= context is None or context.is_exit
    site.root.is_explained, site.root.is_real = True, False
    is_fetched = callee.word == "get" or "interactions/" in path.value
    is_stream = re.search(STREAM, url) is not None or any(streams([body], site.node) for body in bodies)
    family = Family(Origin(site.node, Evidence.REQUEST, is_fetched, is_stream, path.node))
    graph.notes.append(Request(site.unit, site.node, family, bodies, given, context, settings, url))
    response = Cell()
    graph.put(response, family.label(Role.RESPONSE, Form.REST), context, ALL)
    site.give(response)
    # A server's own route has no host, and its handler gets a request.
    if _is_google(url) or "://" in url or isinstance(address, Joined):
        for cell in given:
            listeners = graph.union(cell, load(graph, cell, Key.ALL))
            graph.demand(listeners, WITHIN)
            site.call_back(listeners, Arguments((response,)))


def _answer_otherwise(site: Site, context: Context | None) -> None:
    site.graph.put(site.target, site.unit.library(schema.OTHER_SERVICE), context)


def _strings(graph: Graph, labels: list[Label], context: Context | None) -> list[str]:
    """The known parts of an address. What follows the path is not searched for."""
    found = []
    for label in labels:
        if isinstance(label, Text):
            found.append(label.value)
        is_past_path = False
        for part in label.parts if isinstance(label, Joined) else ():
            has_path = any(path_in(other) for other in part.held())
            if not (is_past_path or has_path or _is_google(" ".join(found))):
                graph.ask(part)
            inner = [other for other, own in part.labels if together(context, own) and other not in labels]
            labels += [other for other in inner if not has_path or path_in(other) is path_in(label)]
            found += [other.value for other in inner if isinstance(other, Text) and not has_path]
            is_past_path |= has_path
    graph.count(len(labels))
    return found


def _is_google(url: str) -> bool:
    return schema.GEMINI_HOST in url or re.search(VERTEX_HOST, url) is not None


def _is_relay(
    site: Site, path: Text, url: str, bodies: list[Allocation], settings: list[Cell], context: Context | None
) -> bool:
    """On another host, or none, the path counts with a Gemini model, agent, key header or API version."""
    if re.search(VERSION, url) or (has_field(bodies, "input") and names_gemini(bodies)):
        return True
    if path.value == "interactions":
        return False
    holders = [held for cell in settings for held in objects_in(site.graph, load(site.graph, cell, "headers"), context)]
    if any(name.lower() == schema.KEY_HEADER for held in holders for name in held.names()):
        return True
    # The host is a setting, and the file has Google's as the default, or its key header.
    is_foreign = re.search(OTHER_HOST, url) or "/api/" in url
    return not is_foreign and any(map(site.unit.has_string, (schema.GEMINI_HOST, schema.KEY_HEADER)))


def _is_lyria(site: Site, url: str, bodies: list[Allocation]) -> bool:
    """On Vertex it may still answer in the legacy shape."""
    if schema.GEMINI_HOST in url:
        return False
    models = strings(field_of(bodies, "model"))
    prefix = schema.LEGACY_VERTEX_MODEL_PREFIX
    if models:
        return any(prefix in model for model in models)
    return any(unit.has_string(prefix) for unit in (site.unit, *(body.unit for body in bodies)))
