"""Test doubles that stand in for an Interactions call: unittest.mock, monkeypatch, jest, vitest and home-made fakes."""

from __future__ import annotations

import re
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, load
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir

LIBRARIES = frozenset({"unittest", "mock", "pytest", "pytest_mock", "vitest", "jest", "vi", "sinon", "node:test"})
RETURN_VALUE, SIDE_EFFECT = MOCK_FIELDS = ("return_value", "side_effect")
# The methods of a jest, vitest or sinon mock, by the field of unittest.mock that does the same.
MOCK_SETTERS = {
    **{f"mock{verb}Value{once}": RETURN_VALUE for verb in ("Resolved", "Return") for once in ("", "Once")},
    **dict.fromkeys(("resolves", "returns"), RETURN_VALUE),
    **dict.fromkeys(("mockImplementation", "mockImplementationOnce", "callsFake"), SIDE_EFFECT),
}
PATCHERS = frozenset({"patch", "object", "setattr", "spyOn", "stub", "method"})
PATCHED = re.compile(r"(?:\binteractions|InteractionsResource)\.(?:create|get|cancel)(\.return_value)?$")
# What makes the response of a stand-in for an HTTP server.
RESPONDERS = frozenset({"Response", "json", "reply", "respond", "add", "add_response", "post", "get"})


class StandIn(NamedTuple):
    """The cell holds what a test puts in the place of a call's result."""

    unit: Unit
    results: Cell
    is_http: bool = False  # It may answer a request to any service.


def note_method(unit: Unit, node: ir.Node, method: Cell, *, is_http: bool = False) -> None:
    """`client.interactions.create = method`"""
    unit.graph.notes.append(StandIn(unit, Site(unit, None, node, method, Arguments(), Cell()).start(), is_http))


def note_resource(unit: Unit, node: ir.Node, resource: Cell) -> None:
    """`client.interactions = resource`, or `{interactions: {create}}`"""
    note_method(unit, node, unit.graph.union(*(load(unit.graph, resource, name) for name in sorted(schema.METHODS))))


def mocked_method(unit: Unit) -> Allocation:
    """`client.interactions.create.return_value = ...`"""
    mock = Allocation(Shape.RECORD, None, unit)
    unit.graph.put(mock.field(RETURN_VALUE), unit.unknown(None))
    unit.graph.notes.append(StandIn(unit, results_of(unit, unit.programs[0], mock)))
    return mock


def results_of(unit: Unit, node: ir.Node, mock: Allocation) -> Cell:
    """What a call of the mock gives."""
    graph, effect = unit.graph, mock.member(SIDE_EFFECT)
    results = graph.union(mock.member(RETURN_VALUE), load(graph, effect, Key.ELEMENT))
    if isinstance(mock, External):
        graph.put(results, mock.child(RETURN_VALUE))
    call = Site(unit, None, node, effect, Arguments(), results)
    call.is_resolved = True
    return call.start()
