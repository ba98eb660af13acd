"""Test doubles that stand in for an Interactions call."""

from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Thing, Unknown
from flake8_interactions.flow.values import Arguments, Value
from flake8_interactions.syntax import ir


def note_assignment(frame: Frame, node: ir.Node, owner: Thing, name: str, value: Value) -> None:
    pass


def note_call(frame: Frame, node: ir.Node, callee: Unknown, arguments: Arguments, result: Unknown) -> None:
    pass
