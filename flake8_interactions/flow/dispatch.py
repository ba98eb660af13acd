"""In `provider.parse(provider.send(provider.build()))` all three methods are of one provider.

The graph links such a call to the method of every provider. For one request, the receiver is the object that makes it
or has its address, so the links to the others' methods are closed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache

from flake8_interactions.flow.calls import MethodSite
from flake8_interactions.flow.facts import reachable
from flake8_interactions.flow.graph import Graph, Label
from flake8_interactions.flow.heap import Allocation
from flake8_interactions.flow.instances import Instance
from flake8_interactions.flow.labels import Text
from flake8_interactions.flow.reach import NEAR
from flake8_interactions.flow.summaries import Closure, Link, closures_of
from flake8_interactions.flow.values import Origin, Shape
from flake8_interactions.syntax import ir

PROVIDERS = (Shape.INSTANCE, Shape.RECORD, Shape.DEFINITION)


class Dispatch:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._others = cache(self._methods_of_others)
        self._senders = cache(self._find_senders)
        self.is_left_out = cache(self._is_left_out)

    def is_closed(self, link: Link, origin: Origin) -> bool:
        call = link.site.root
        is_choice = isinstance(call, MethodSite) and len(call.source.labels) > 1
        return is_choice and link.summary.function in self._others(call, origin)

    def _is_left_out(self, function: Closure, origin: Origin) -> bool:
        """Whether every way into the function, as far as any is known, has a closed link."""
        ways = self._callers(function, lambda link: not self.is_closed(link, origin))
        if any(not (isinstance(way, Closure) and way.links) or way.definition.contains(origin.node) for way in ways):
            return False
        return any(self.is_closed(link, origin) for way in ways if isinstance(way, Closure) for link in way.links)

    def _callers(self, function: object, passes: Callable[[Link], bool]) -> Collection[object]:
        """With itself, and None for the top of a file."""

        def outer(inner: object) -> list[object]:
            links = inner.links if isinstance(inner, Closure) else ()
            self._graph.count(len(links))
            return [link.site.function for link in links if passes(link)]

        return reachable([function], outer)

    def _methods_of_others(self, call: MethodSite, origin: Origin) -> set[Label]:
        receivers = [held for held in call.source.held() if isinstance(held, Allocation) and held.shape in PROVIDERS]
        shares = {held: sum(_has(held, place) for place in origin.places) for held in receivers}
        self._graph.count(len(shares))
        ours: set[Label] = set()
        others: set[Label] = set()
        if len(set(shares.values())) > 1:
            most = max(shares.values())
            for held, share in shares.items():
                (ours if share == most else others).update(self._graph.ask(held.member(call.name), NEAR))
        # If this is the method that sends, the others' are run at other times, as the stages of a pipeline are.
        return others - ours if ours.isdisjoint(self._senders(origin)) else set()

    def _find_senders(self, origin: Origin) -> Collection[object]:
        closures = closures_of(self._graph, origin.node.enclosing(ir.Function) or origin.node)
        return {caller for closure in closures for caller in self._callers(closure, lambda _: True)}


def _has(receiver: Allocation, place: ir.Node) -> bool:
    """Whether the place is in its definition, or in a function or a string that it has as a member."""
    if receiver.node is None:  # A module.
        return place.program in receiver.unit.programs
    owners = receiver.of_class.lineage() if isinstance(receiver, Instance) else [receiver]
    cells = (cell for owner in owners for writes in owner.cells.values() for cell in writes.values())
    members = (label for cell in cells for label, _ in cell.labels if isinstance(label, (Closure, Text)))
    around = {place, *place.ancestors()}
    return any(part.node in around for part in (*owners, *members))
