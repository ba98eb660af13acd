"""Narrows a variable that may hold several of the program's own records, by a test of one field."""

from flake8_interactions.flow.environment import Changes
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Key, Mapping
from flake8_interactions.flow.values import NONE, Atom, Value, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare


def by_field(frame: Frame, read: ir.Node, names: Value) -> tuple[Changes, Changes]:
    """`result.kind == "a"`, or `entry.get("type") in names`."""
    match bare(read):
        case (
            ir.Attribute(receiver=owner, name=str(key))
            | ir.Index(receiver=owner, key=ir.Constant(value=str(key)))
            | ir.Call(callee=ir.Attribute(receiver=owner, name="get"), arguments=[ir.Constant(value=str(key))])
        ) if names and len(strings(names)) == len(names):
            return _narrowed(frame, owner, key, set(strings(names)))
    return {}, {}


def by_presence(frame: Frame, owner: ir.Node, key: Value) -> tuple[Changes, Changes]:
    """`"role" in entry`"""
    return _narrowed(frame, owner, strings(key)[0], None) if len(strings(key)) == len(key) == 1 else ({}, {})


def _narrowed(frame: Frame, owner: ir.Node, key: str, names: set[str] | None) -> tuple[Changes, Changes]:
    owner = bare(owner)
    if not isinstance(owner, ir.Name) or owner.variable.owner is not frame.function:
        return {}, {}
    value: Value = frame.environment.known.get(owner.variable) or ()
    answers = [(atom, _passes(frame, atom, key, names)) for atom in value]
    passing, failing = (tuple(atom for atom, answer in answers if answer is not other) for other in (False, True))
    when_true: Changes = {owner.variable: passing or NONE} if len(passing) < len(value) else {}
    return when_true, {owner.variable: failing or NONE} if len(failing) < len(value) else {}


def _passes(frame: Frame, atom: Atom, key: str, names: set[str] | None) -> bool | None:
    """None unless the record is a literal whose field is written there and nowhere else."""
    if (
        not isinstance(atom, Mapping)
        or atom.sources
        or atom.stored(Key.ELEMENT)
        or not isinstance(atom.node, ir.Record)
    ):
        return None
    stored = frame.read(atom.slot(key))
    if not stored:
        return False
    if not atom.node.entry(key):
        return None
    if names is None:
        return True
    answers = {name in names for name in strings(stored)}
    return answers.pop() if len(answers) == 1 and len(strings(stored)) == len(stored) else None
