"""Calls of `interactions.create`, `get` and `cancel`, and what shows that they are Gemini's."""

from __future__ import annotations

from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.api import ALL, Family
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell, Graph
from flake8_interactions.flow.heap import Allocation, Load, Owner, Store
from flake8_interactions.flow.origins import doubles
from flake8_interactions.flow.origins.requests import Request, bodies_in, has_field, is_open, names_gemini, streams
from flake8_interactions.flow.reach import EVERYWHERE, FAR, NEAR
from flake8_interactions.flow.roles import Evidence, Role
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Origin, Shape
from flake8_interactions.syntax import ir


class Resource(Owner):
    """What is read under the name `interactions`, from anything."""

    is_void = True

    def __init__(self, unit: Unit, node: ir.Node, client: Cell, stored: Cell, *, is_raw: bool = False) -> None:
        self.unit, self.node, self.client, self.stored, self.is_raw = unit, node, client, stored, is_raw
        self.tracked = EVERYWHERE if unit.imports_sdk else 0
        self._members: dict[object, Owner] = {}

    def defines(self, method: str) -> bool:
        return method in schema.METHODS

    def is_builtin(self, method: str) -> bool:
        return False

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        name = load.key
        if name not in self._members and isinstance(name, str) and name in schema.METHODS:
            self._members[name] = Method(self, name)
        elif name not in self._members and name in schema.RAW_RESPONSE_VIEWS and not self.is_raw:
            self._members[name] = Resource(self.unit, self.node, self.client, self.stored, is_raw=True)
        if name in self._members:
            graph.put(load.target, self._members[name], context)

    def writable(self, store: Store) -> Allocation | None:
        if store.key in schema.METHODS:
            doubles.note_method(store.unit, store.nodes[0], store.value)
        return None

    def is_gemini(self) -> bool | None:
        """What the client says: None if it is not known."""
        graph = self.unit.graph
        for reach in NEAR, FAR:
            clients = graph.ask(self.client, reach)
            if any(isinstance(client, External) and client.is_sdk for client in clients):
                return True
        own = (label for label in graph.ask(self.stored, FAR) if isinstance(label, Allocation))
        if any(label.shape in (Shape.RECORD, Shape.LIST) and "create" not in label.cells for label in own):
            return False
        packages = [client.name.partition(".")[0] for client in clients if isinstance(client, External)]
        return False if packages and all(packages) and not doubles.LIBRARIES.intersection(packages) else None


class Method(Callee):
    tracked = EVERYWHERE
    is_void = True

    def __init__(self, resource: Resource, name: str) -> None:
        self.resource, self.name = resource, name
        self._mock: Allocation | None = None

    def mock(self) -> Allocation:
        """What a test sets up on it."""
        if self._mock is None:
            self._mock = doubles.mocked_method(self.resource.unit)
        return self._mock

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        if load.key in doubles.MOCK_FIELDS:
            self.mock().read(graph, load, context, mask)

    def writable(self, store: Store) -> Allocation | None:
        return self.mock() if store.key in doubles.MOCK_FIELDS else None

    def call(self, site: Site, context: Context | None) -> None:
        if site.is_new(self):
            site.root.is_explained = True
            site.graph.decisions.append(partial(self._decide, site, context))

    def _decide(self, site: Site, context: Context | None) -> None:
        graph, arguments, is_create = site.graph, site.arguments, self.name == "create"
        given = arguments.cells() if is_create else arguments.after(1).cells()
        bodies = bodies_in(graph, given, schema.NESTED_REQUESTS if is_create else (), context)
        verdict = self._creates(site, bodies) if is_create else self._retrieves(site, bodies)
        site.unit.is_tied |= verdict is not False
        if not verdict:
            site.root.is_explained = False
            graph.put(
                site.target,
                site.unit.unknown(site.node) if verdict is None else site.unit.library(schema.OTHER_SERVICE),
            )
            return
        site.root.is_real = False
        is_stream = streams(bodies, site.node)
        family = Family(Origin(site.node, Evidence.CALL, not is_create, is_stream, resource=self.resource.node))
        graph.notes.append(Request(site.unit, site.node, family, bodies if is_create else (), given, context, given))
        roles = [] if family.origin.streams else [Role.INTERACTION]
        roles += [Role.STREAM] * (has_field(bodies, "stream") or is_open(bodies))
        for role in [Role.RESPONSE] if self.resource.is_raw else roles:
            graph.put(site.target, family.label(role), context, ALL)

    def _creates(self, site: Site, bodies: list[Allocation]) -> bool | None:
        has_model, has_input = has_field(bodies, "model", "agent"), has_field(bodies, "input")
        keys = {key for body in bodies[:1] for key in body.names()}
        is_known = keys <= schema.CREATE_PARAMETERS
        may_be_request = has_input or (has_model and is_known) or is_open(bodies) or not isinstance(site.node, ir.Call)
        if (has_model and has_input and is_known) or (may_be_request and names_gemini(bodies)):
            return True
        if (verdict := self.resource.is_gemini()) is not None:
            return verdict
        return (has_model and has_input) or (may_be_request and (_speaks_of_gemini(site.unit) or None))

    def _retrieves(self, site: Site, bodies: list[Allocation]) -> bool | None:
        """`.interactions.get(key)` is also a dict, a Map or a Django manager."""
        language = site.unit.language
        keys = {key for body in bodies for key in body.names()} if language.has_keywords else set()
        if keys == {schema.FOREIGN_ID_PARAMETER} and self.resource.is_gemini():
            return True
        if not keys <= schema.GET_PARAMETERS or (language.has_keywords and len(site.arguments.positional) > 1):
            return False
        if has_field(bodies, "last_event_id", "stream"):
            return True
        verdict = self.resource.is_gemini()
        if verdict is None:
            is_imported = any(
                isinstance(c, External) and c.name.startswith(("./", "../")) for c in self.resource.client.held()
            )
            return (_speaks_of_gemini(site.unit) and not is_imported) or None
        return verdict or _is_confirmed(site, self.resource)


def _speaks_of_gemini(unit: Unit) -> bool:
    return unit.imports_sdk or unit.is_tied or any(map(unit.has_string, (*schema.MODEL_FAMILIES, "GEMINI")))


def _is_confirmed(site: Site, resource: Resource) -> bool:
    """Whether the client, which is another library's, is also seen to create an interaction."""
    clients = resource.client.held().keys()
    for note in site.graph.notes:
        callee = note.node.callee if isinstance(note, Request) and isinstance(note.node, ir.Call) else None
        owner = callee.receiver if isinstance(callee, ir.Attribute) else None
        cell = site.graph.cells.get(owner.receiver) if isinstance(owner, ir.Attribute) else None
        if cell and not clients.isdisjoint(site.graph.ask(cell, FAR)):
            return True
    return False


def note_client(site: Site) -> None:
    """The revision header means nothing to the SDK's other resources, so on its client it is always ours."""
    family = Family(Origin(site.node, Evidence.CLIENT))
    site.graph.notes.append(Request(site.unit, site.node, family, (), settings=site.arguments.cells()))
