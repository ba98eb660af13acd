"""Assignments and control flow."""

from __future__ import annotations

from flake8_interactions.flow.build.annotations import alias, declared
from flake8_interactions.flow.build.conditions import split
from flake8_interactions.flow.build.expressions import combined
from flake8_interactions.flow.build.frame import Changes, Frame, Jumps, lowers
from flake8_interactions.flow.build.patterns import bind, match, store
from flake8_interactions.flow.build.reads import element
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, Store, note_removal, note_uses
from flake8_interactions.flow.labels import NONE
from flake8_interactions.flow.narrowing import Filter, Kind, is_of_kind
from flake8_interactions.flow.strings import Appended, join
from flake8_interactions.flow.values import Each, Key, Shape
from flake8_interactions.syntax import ir


@lowers(ir.Block, ir.Program)
def _block(frame: Frame, node: ir.Block) -> Cell:
    cell = None
    for item in node.items:
        cell = frame.value(item)
    return cell or Cell()


@lowers(ir.Assign, ir.TypeAlias)
def _assign(frame: Frame, node: ir.Assign) -> Cell:
    if node.value and (isinstance(node, ir.TypeAlias) or _is_alias(frame, node)):
        value = alias(frame, node.value)
        if isinstance(node.target, ir.Name) and len(node.target.variable.bindings) > 1:  # A type beside a value.
            value = frame.graph.union(value, frame.read(node.target.variable))
    elif node.operator:
        return _update(frame, node, node.operator)
    else:
        value = declared(frame, frame.value(node.value) if node.value else Cell(), node.annotation)
        if node.annotation and isinstance(node.target, ir.Name):
            frame.annotations[node.target.variable] = node.annotation
        elif isinstance(node.target, ir.Name) and node.target.variable in frame.annotations:
            value = declared(frame, value, frame.annotations[node.target.variable])
    bind(frame, node.target, value, node, node.value)
    return value


def _is_alias(frame: Frame, node: ir.Assign) -> bool:
    """Python's `Reply = Optional[Interaction]`."""
    if not frame.file.language.has_runtime_types or frame.closure or node.operator:
        return False
    value = node.value
    if isinstance(value, ir.Index):
        name = value.receiver.text
        # Not a tagged union of all a framework's messages, each use of which would then hold every class.
        is_of_one = name == "Annotated" and all(isinstance(first, ir.Name) for first in value.key.children[:1])
        return is_of_one or name in ("Optional", "Union", "list", "List")
    is_union = isinstance(value, ir.Binary) and value.operator is ir.Operator.UNION
    return is_union and isinstance(value.right, ir.Constant) and value.right.value is None  # type: ignore[union-attr]


def _update(frame: Frame, node: ir.Assign, operator: ir.Operator) -> Cell:
    """`a += b` grows a list in place, and makes a new string."""
    graph, target = frame.graph, node.target
    old, added = frame.value(target), frame.value(node.value)
    if operator in (ir.Operator.OR, ir.Operator.NULLISH, ir.Operator.AND):
        value = graph.union(old, added)
    elif operator in (ir.Operator.ADD, ir.Operator.UNION):
        value = graph.union(old)
        join(graph, [old, added], value)
        graph.notes.append(Appended(node, added))
        if frame.file.language.has_dicts and not isinstance(node.value, (ir.Constant, ir.Template)):
            passing = (True, None) if isinstance(node.value, (ir.Items, ir.Record)) else (True,)
            lists = Filter(old, lambda label, mask: mask * (is_of_kind(label, {Kind.LIST, Kind.DICT}) in passing))
            graph.connect(lists)
            Store(frame.file, frame.closure, lists.target, Key.ALL, added, node, None, node.value)
    else:
        value = combined(frame, node, operator, old, added, node.value)
    if isinstance(target, (ir.Attribute, ir.Index)) and target.receiver in graph.cells:
        store(frame, target, graph.cells[target.receiver], value, node, node.value)
    else:
        bind(frame, target, value, node)
    return value


@lowers(ir.Delete)
def _delete(frame: Frame, node: ir.Delete) -> Cell:
    for target in node.items:
        if isinstance(target, (ir.Attribute, ir.Index)):
            owner = frame.value(target.receiver)
            note_uses(frame.graph, owner, "pop", node)
            if isinstance(target.key, ir.Constant):
                note_removal(frame.graph, owner, str(target.key.value), node)
    return Cell()


@lowers(ir.If)
def _if(frame: Frame, node: ir.If) -> Cell:
    outcome = split(frame, node.test)
    then, otherwise = frame.branch(outcome.when_true, node.then), frame.branch(outcome.when_false, node.otherwise)
    frame.continue_after([then[1], otherwise[1]])
    return Cell() if isinstance(node.then, ir.Block) else frame.graph.union(then[0], otherwise[0])


@lowers(ir.Loop)
def _loop(frame: Frame, node: ir.Loop) -> Cell:
    graph = frame.graph
    source = frame.value(node.source) if node.target else None
    heads = {variable: graph.union(frame.known[variable]) for variable in _assigned(node) if frame.known.get(variable)}
    frame.apply(dict(heads.items()))
    outcome = None if source else split(frame, node.source)
    jumps = Jumps(frame.mark(), [], [])
    frame.jumps.append(jumps)
    was_live, frame.is_live = frame.is_live, True
    if source and node.target:
        bind(frame, node.target, element(frame, node, source, Each(node)), node)
    elif outcome:
        frame.apply(outcome.when_true)
    frame.value(node.body)
    frame.jumps.pop()
    last = frame.undo(jumps.mark)
    ends = [*(jumps.continues or ()), *([last] * frame.is_live)]
    frame.is_live = was_live
    for end in ends:
        for variable, cell in end.items():
            if isinstance(variable, ir.Variable) and variable in heads and cell:
                graph.copy(cell, heads[variable])
    # What the body assigns first has no head, and reaches the next round by way of the shared cell.
    fresh: list[Changes] = [
        {key: cell for key, cell in end.items() if isinstance(key, ir.Variable) and key not in heads} for end in ends
    ]
    is_endless = node.source is None or (isinstance(node.source, ir.Constant) and node.source.value is True)
    done: list[Changes | None] = []
    if not is_endless:
        done.append(frame.branch(frame.joined([{}, *fresh]), node.otherwise)[1])
    frame.continue_after([*done, *jumps.breaks])
    return Cell()


def _assigned(loop: ir.Loop) -> list[ir.Variable]:
    found: list[ir.Variable] = []
    nodes: list[ir.Node | None] = [loop]
    for node in nodes:
        if node is None or not node.children or isinstance(node, (ir.Function, ir.Attribute, ir.Record)):
            continue
        nodes += node.children
        if isinstance(node, (ir.Assign, ir.Loop)) and node.target:
            found += [name.variable for name in node.target.walk() if isinstance(name, ir.Name) and _is_target(name)]
    return [*dict.fromkeys(found)]


def _is_target(name: ir.Name) -> bool:
    return not isinstance(name.parent, (ir.Attribute, ir.Index))


@lowers(ir.Break, ir.Continue)
def _jump(frame: Frame, node: ir.Exit) -> Cell:
    for jumps in reversed(frame.jumps):
        ends = jumps.breaks if isinstance(node, ir.Break) else jumps.continues
        if ends is not None:
            ends.append(frame.changes(jumps.mark))
            break
    frame.is_live = False
    return Cell()


@lowers(ir.Switch)
def _switch(frame: Frame, node: ir.Switch) -> Cell:
    subject, jumps = frame.value(node.subject), Jumps(frame.mark(), [], None)
    frame.jumps += [jumps] * node.falls_through
    ends: list[Changes | None] = []
    falling: Changes | None = None
    is_over_truth = isinstance(node.subject, ir.Constant)  # switch (true)
    for case in node.cases:
        is_condition = is_over_truth and isinstance(case.pattern, ir.Equals)
        outcome = (
            split(frame, case.pattern.children[0])
            if is_condition and case.pattern
            else match(frame, case.pattern, subject)
        )
        mark = frame.mark()
        frame.apply(outcome.when_true)
        frame.apply(split(frame, case.guard).when_true if case.guard else {})
        entered = frame.undo(mark)
        end = frame.branch(frame.joined([entered, falling]) if falling is not None else entered, case.body)[1]
        falling = end if node.falls_through else None
        ends += [] if node.falls_through else [end]
        frame.apply({} if case.guard else outcome.when_false)
    del frame.jumps[len(frame.jumps) - node.falls_through :]
    frame.undo(jumps.mark)
    has_default = any(
        not case.guard and not isinstance(case.pattern, (ir.Unary, ir.Items, ir.Record)) for case in node.cases
    )
    ends += [falling, *jumps.breaks, *([] if has_default else [{}])]
    variables: list[Changes] = [
        {key: cell for key, cell in end.items() if isinstance(key, ir.Variable)} for end in ends if end is not None
    ]
    frame.continue_after(variables)
    return Cell()


@lowers(ir.Try)
def _try(frame: Frame, node: ir.Try) -> Cell:
    mark, was_live = frame.mark(), frame.is_live
    frame.is_live = True
    frame.value(node.body)
    midway = [*frame.history(mark), frame.changes(mark)]
    frame.value(node.otherwise)
    end, is_live, frame.is_live = frame.undo(mark), frame.is_live, was_live
    caught: Changes = {}
    for state in midway if node.handlers else ():
        for variable, cell in state.items():
            if isinstance(variable, ir.Variable) and cell:
                if variable not in caught:
                    caught[variable] = frame.graph.union(*filter(None, [frame.known.get(variable)]))
                frame.graph.copy(cell, caught[variable])
    ends = [frame.branch(caught, handler.body)[1] for handler in node.handlers]
    frame.continue_after([end if is_live else None, *ends])
    frame.value(node.final)
    return Cell()


@lowers(ir.Return, ir.Raise)
def _return(frame: Frame, node: ir.Exit) -> Cell:
    outcome, closure = split(frame, node.value), frame.closure
    if closure and isinstance(node, ir.Return):
        frame.graph.copy(outcome.value if node.value else frame.graph.cell(NONE), frame.result)
        frame.returned += filter(None, [node.value])
        is_false = node.value is None or (isinstance(node.value, ir.Constant) and not node.value.value)
        if (first := frame.first_parameter) and not is_false:
            frame.graph.copy(
                outcome.when_true.get(frame.identity(first)) or frame.narrowed(first), closure.accepted.cell
            )
    frame.is_live = False
    return Cell()


@lowers(ir.Yield)
def _yield(frame: Frame, node: ir.Yield) -> Cell:
    if frame.yielded is None:
        frame.yielded = Allocation(Shape.LIST, node, frame.file, frame.closure)
        frame.graph.put(frame.result, frame.yielded)
    value = frame.value(node.value)
    if isinstance(node.value, ir.Spread):
        value = element(frame, node, value, Each(node))
    frame.yielded.write(Key.ELEMENT, value, node, None, node.value)
    if frame.function and ("contextmanager" in frame.function.preamble or "fixture" in frame.function.preamble):
        frame.graph.copy(value, frame.result)
    return Cell()
