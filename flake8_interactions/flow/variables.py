"""Reading and assigning variables.

A function's own variables follow its control flow. One that a closure can see also has a slot, which holds all
that it is ever assigned.
"""

from flake8_interactions.flow import imports
from flake8_interactions.flow.activations import Context
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Slot
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.values import NONE, Value, union
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.scopes import Variable


@evaluates(ir.Name)
def read_name(frame: Frame, node: ir.Name) -> Value:
    value = read_variable(frame, node.resolved or node.variable)
    return value if len(value) == 1 and not value[0].changeable else frame.current(value, node)


def read_variable(frame: Frame, variable: Variable) -> Value:
    known = frame.environment.known
    value: Value = known.get(variable) or ()
    if value and variable.owner is frame.function:
        if frame.shares_variables:
            return union(value, frame.read(_outer_writes(frame.context, variable)))
        return value
    context = frame.context
    while context.closure and context.closure.function is not variable.owner:
        snapshot = context.closure.snapshot.get(variable)
        context = context.closure.context
        if snapshot and snapshot.is_filled:
            return union(frame.read(snapshot), frame.read(_outer_writes(context, variable)))
    slot = context.slot(variable)
    assigned: Value | None = known.get((slot, frame.epoch))
    if assigned:
        return assigned
    value = frame.read(slot)
    if slot.is_filled:
        return value
    if variable.owner is None and not variable.bindings:
        return imports.unbound(frame, context.module, variable.name)
    return union(value, (imports.placeholder(frame, context, variable),))


def assign_variable(frame: Frame, variable: Variable, value: Value) -> None:
    if variable.owner is frame.function:
        frame.environment.set(variable, value or NONE)
        if frame.shares_variables:
            frame.store(frame.context, variable, value)
        return
    context = frame.context
    while context.closure and context.closure.function is not variable.owner:
        context = context.closure.context
    frame.store(context, variable, value)
    frame.analysis.grow(_outer_writes(context, variable), value)
    frame.environment.set((context.slot(variable), frame.epoch), value)


def _outer_writes(context: Context, variable: Variable) -> Slot:
    slot = context.outer_writes.get(variable)
    if slot is None:
        slot = context.outer_writes[variable] = Slot()
    return slot
