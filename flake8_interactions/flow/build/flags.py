"""A flag among a function's parameters may decide what it returns: `return reply if raw else reply.output_text`."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_interactions.flow.build.frame import Frame
from flake8_interactions.flow.questions.conditions import conditions, settled_by
from flake8_interactions.flow.summaries import Closure, Summary
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import is_assigned_once


def summarise_by_flag(frame: Frame, closure: Closure) -> None:
    """For the first such parameter, one summary serves the calls that set it, and one those that do not."""
    optional = [p for p in closure.parameters[1:] if p.node.default or not frame.file.language.has_keywords]
    arms = [arm for value in frame.returned for arm in _arms(value)] if optional and not frame.yielded else []
    needs = {arm: dict(_flags_before(arm)) for arm in arms} if len(arms) > 1 else {}
    closure.flag = next((p for p in optional if any(p.node in need for need in needs.values())), None)
    if closure.flag is None:
        return
    for is_set in True, False:
        summary = closure.by_flag[is_set] = Summary(closure)
        for arm, need in needs.items():
            if need.get(closure.flag.node, is_set) == is_set and arm in frame.graph.cells:
                frame.graph.copy(frame.graph.cells[arm], summary.cell)


def _arms(value: ir.Node) -> list[ir.Node]:
    return [*_arms(value.then), *_arms(value.otherwise)] if isinstance(value, ir.If) and value.otherwise else [value]


def _flags_before(arm: ir.Node) -> Iterator[tuple[ir.Node | None, bool]]:
    """The declaration of each variable whose truth decides whether the arm runs, with what that must be."""
    for condition in conditions(arm):
        for name, holds in settled_by(*condition):
            if isinstance(name, ir.Name) and is_assigned_once(name):
                yield name.variable.bindings[0].parent, holds
