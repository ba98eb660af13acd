"""What a piece of code runs, beyond its own text."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.values import Shape, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of


def functions_named(facts: Facts, node: ir.Node) -> list[ir.Function]:
    """The project's functions that an expression may stand for."""
    definitions = objects(facts.ask.values(node), Shape.DEFINITION)
    return [value.node for value in definitions if isinstance(value.node, ir.Function)]


def surroundings(facts: Facts, node: ir.Node) -> Iterator[tuple[ir.Node, ir.Node]]:
    """What the node runs inside, here and in the callers, nearest first. Each comes with the child that leads to it."""
    for calls in ways_to(facts, node).values():
        for call in calls:
            yield from climb(call, function_of(call))
