"""From the graph, once nothing moves in it, to the facts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import chain

from flake8_interactions.flow.api import ALL, WIDTH, ApiLabel, Family
from flake8_interactions.flow.contexts import together
from flake8_interactions.flow.dispatch import Dispatch
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.facts import Double, Escape, Fact, Growth, Parse, Pick, Read, Send, Test, reachable
from flake8_interactions.flow.graph import Cell, Label
from flake8_interactions.flow.heap import Allocation, Load, load
from flake8_interactions.flow.instances import Instance
from flake8_interactions.flow.labels import frozen
from flake8_interactions.flow.link import Linker
from flake8_interactions.flow.models.library import Handover
from flake8_interactions.flow.narrowing import AROUND_EVENT_NAME, Comparison, Match, passing
from flake8_interactions.flow.origins.doubles import StandIn
from flake8_interactions.flow.origins.requests import BODY_KEYS, Request, bodies_in, objects_in
from flake8_interactions.flow.reach import FAR, HOLDER, NEAR, OWN
from flake8_interactions.flow.roles import ELEMENTS, RAW_ROLES, Role
from flake8_interactions.flow.routes import Route
from flake8_interactions.flow.strings import Appended, Parsed
from flake8_interactions.flow.summaries import closures_of
from flake8_interactions.flow.suspects import names_in
from flake8_interactions.flow.values import Api, Each, Key, Object, Origin, Shape, Value, Write
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of


class Freezer:
    """It also answers the queries that are left for the rules to make."""

    def __init__(self, linker: Linker) -> None:
        self.linker, self.graph = linker, linker.graph
        self._stands = cache(lambda family: not family.is_outranked())
        self._loads: dict[ir.Node, Load] = {}
        self._requests: dict[Send, Request] = {}
        self._dispatch = Dispatch(self.graph)
        self._families: dict[Origin, Family] = {}

    def facts(self) -> Iterator[Fact]:
        for note in [*self.graph.notes]:
            if isinstance(note, Load):
                yield from self._reads(note)
            elif isinstance(note, Comparison):
                yield from self._tests(note) if note.tag.labels else ()
            elif isinstance(note, Request):
                options = (label for cell in note.settings for label in cell.held()) if self._revisions else ()
                settings = chain(options, note.family.added.values())
                revisions = dict.fromkeys(write for label in settings for write in self._revisions.get(label, ()))
                send = Send(note.node, note.family.origin, tuple(note.bodies), tuple(revisions), note.address)
                self._requests[send] = note
                yield send
            elif isinstance(note, Handover) and note.site.is_real:
                yield from (Escape(note.site.node, label.frozen(mask)) for label, mask in note.labels.items())
            elif isinstance(note, Appended):
                for label, mask in self._api_in(note.cell, Role.FRAGMENT):
                    yield Growth(note.node, label.frozen(mask), label.buffer().subject.canonical)
            elif isinstance(note, Parsed):
                # A variable that holds the first fragment and then the growing buffer is a buffer.
                texts = self._api_in(note.cell, Role.BUFFER) or self._api_in(note.cell, Role.FRAGMENT)
                yield from (Parse(note.node, label.frozen(mask)) for label, mask in texts)
            elif isinstance(note, StandIn) and not (note.is_http and self._tests_exempt_code(note.unit.path)):
                yield self._double(note)

    @cached_property
    def _revisions(self) -> dict[Label, list[Write]]:
        """By each object that holds it, the code that sets the header."""

        def holders(held: Allocation) -> list[Allocation]:
            return [
                *held.containers,
                *([held.parent] if isinstance(held, External) and held.parent and not held.site else []),
            ]

        found: dict[Label, list[Write]] = defaultdict(list)
        for write in self.graph.notes:
            if isinstance(write, Write) and isinstance(write.owner, Allocation):
                for holder in reachable([write.owner], holders):
                    found[holder].append(write)
        return found

    def _api_in(self, cell: Cell, role: Role) -> list[tuple[ApiLabel, int]]:
        held = ((label, mask) for label, mask in cell.held().items() if isinstance(label, ApiLabel))
        return [(label, mask) for label, mask in held if label.role is role and self._stands(label.family)]

    def _reads(self, edge: Load) -> Iterator[Read | Pick]:
        node, token, key = edge.node, edge.token, edge.key
        assert node is not None and token is not None
        self._loads[token] = edge
        # A model of the program's own that has checked the body may define the name itself.
        models = [label for label, _ in edge.source.labels if isinstance(label, Instance)]
        if any(model.of_class.bases_define(str(key)) for model in models):
            return
        for label, mask in (edge.receivers or {}).items():
            if isinstance(label, ApiLabel) and self._stands(label.family):
                self._families[label.family.origin] = label.family
                if isinstance(key, str):
                    yield Read(node, token, key, label.frozen(mask), edge.spelling, edge.guards)
                else:
                    yield Pick(node, token, label.child(ELEMENTS[label.role], key, token).frozen(mask << WIDTH | ALL))

    def _tests(self, comparison: Comparison) -> Iterator[Test]:
        node, match, tags = comparison.node, comparison.match, [*comparison.tag.labels.items()]
        if match is Match.PART:
            lists = (label for (label, _), _ in tags if isinstance(label, Allocation) and label.shape is Shape.LIST)
            for listed in lists:
                yield from self._tests(comparison._replace(tag=listed.field(Key.ELEMENT), match=Match.EQUAL))
        names = None
        for (label, context), mask in tags:
            if not isinstance(label, ApiLabel) or not self._stands(label.family):
                continue
            is_raw = label.role in RAW_ROLES
            if match is Match.CLASS:
                label, mask = (
                    label.child(Role.TAG, "event_type" if label.role is Role.EVENT else "type", node),
                    mask << WIDTH | ALL,
                )
            elif label.role is not Role.TAG and not is_raw:
                continue
            names = names_in(self.graph, comparison) if names is None else names
            tag = label.frozen(mask)
            for name in (name for name in names if together(context, name.context)):
                passed = passing(name, match, is_raw=is_raw)
                written = re.sub(AROUND_EVENT_NAME, "", name.written) if is_raw and name.written else name.written
                # `line.startswith("event:")` holds for every event, and a class that is not the SDK's for none.
                if passed or not (is_raw or match is Match.CLASS):
                    yield Test(node, name.token or comparison.token or node, passed, tag, written)
            if not names and match is Match.MEMBER:  # The values are sorted by their type.
                yield Test(node, node, frozenset(), tag, None)

    def _tests_exempt_code(self, path: str) -> bool:
        return any(self.linker.file(imported).is_exempt for imported in self.linker.project.imports(path))

    def _double(self, stand_in: StandIn) -> Double:
        graph, cell = self.graph, stand_in.results
        if stand_in.is_http:
            return Double(tuple(bodies_in(graph, [cell], BODY_KEYS, None)), (), is_http=True)
        results = objects_in(graph, cell)
        # stream.__iter__.return_value = [...]
        iterators = [load(graph, load(graph, cell, name), "return_value") for name in ("__iter__", "__aiter__")]
        events = objects_in(graph, load(graph, graph.union(cell, *iterators), Each(None)))
        return Double(tuple(results), tuple(events), is_http=False)

    # Queries

    def values(self, node: ir.Node) -> list[Value]:
        cell = self.graph.cells.get(node)
        if cell is None and isinstance(node, ir.Attribute) and node.receiver in self.graph.cells:  # A method.
            cell = self.graph.cells[node] = load(self.graph, self.graph.cells[node.receiver], node.name)
        return frozen(self.graph.ask(cell)) if cell else []

    def receivers(self, read: Read) -> list[Value]:
        written = read.written
        if written is not read.node and isinstance(written, ir.Call) and written.arguments:
            return self.values(written.arguments[0])
        return frozen(self.graph.ask(self._loads[read.token].source, FAR))

    def holders(self, token: ir.Node) -> list[ir.Node]:
        return self._holders[token]

    @cached_property
    def _holders(self) -> dict[ir.Node | None, list[ir.Node]]:
        found: dict[ir.Node | None, list[ir.Node]] = defaultdict(list)
        for node, cell in self.graph.cells.items():
            if cell.labels and isinstance(node, (ir.Name, ir.Attribute, ir.Index, ir.Call)):
                lists = (label for label, _ in cell.labels if isinstance(label, ApiLabel) and label.is_list)
                for token in dict.fromkeys(label.token for label in lists):
                    found[token].append(node)
        return found

    def callers(self, function: ir.Node) -> list[ir.Node]:
        closures = closures_of(self.graph, function)
        for closure in closures:
            closure.track(NEAR | OWN | HOLDER)
        self.graph.solve()
        return [*dict.fromkeys(link.site.node for closure in closures for link in closure.links)]

    def route(self, send: Send, is_foreign: Callable[[ir.Node], bool]) -> Route:
        return Route(self._requests[send], self._dispatch, is_foreign)

    def is_left_out(self, node: ir.Node, origin: Origin) -> bool:
        return any(
            self._dispatch.is_left_out(closure, origin) for closure in closures_of(self.graph, function_of(node))
        )

    def added(self, value: Api) -> list[Object]:
        family = self._families.get(value.origin)
        return [family.added[value.role]] if family and value.role in family.added else []

    def is_in_test(self, node: ir.Node) -> bool:
        return node.snippet.page.path in self._tests_paths

    @cached_property
    def _tests_paths(self) -> set[str]:
        return {file.path for file in self.linker.loaded if file.is_test}

    def count(self, steps: int) -> None:
        self.graph.count(steps)
