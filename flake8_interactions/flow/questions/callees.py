"""What a piece of code runs, beyond its own text."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.values import Shape, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of


def definitions_named(facts: Facts, node: ir.Node) -> list[ir.Function | ir.Class]:
    """The project's functions and classes that an expression may stand for."""
    found = (value.node for value in objects(facts.ask.values(node), Shape.DEFINITION))
    return [definition for definition in found if isinstance(definition, (ir.Function, ir.Class))]


def functions_named(facts: Facts, node: ir.Node) -> list[ir.Function]:
    return [definition for definition in definitions_named(facts, node) if isinstance(definition, ir.Function)]


def results_of(function: ir.Function) -> list[ir.Node]:
    """The expressions that it returns."""
    nodes = function.lowered().body.walk(lambda _: False)
    return [node.value for node in nodes if isinstance(node, ir.Return) and node.value]


def surroundings(facts: Facts, node: ir.Node) -> Iterator[tuple[ir.Node, ir.Node]]:
    """What the node runs inside, here and in the callers, nearest first. Each comes with the child that leads to it."""
    for calls in ways_to(facts, node).values():
        for call in calls:
            yield from climb(call, function_of(call))
