"""Control flow."""

from functools import partial

from flake8_interactions.flow import collections, conditions, fields, patterns, runs
from flake8_interactions.flow.environment import Changes
from flake8_interactions.flow.frame import Frame, Jumps
from flake8_interactions.flow.heap import Closure, Instance, Key, Lead, Mapping, Sequence, Thing
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import NONE, Atom, Value, union
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.scopes import Variable


@evaluates(ir.Block, ir.Program)
def block(frame: Frame, node: ir.Block) -> Value:
    """Code after an exit is checked too: in a half-typed file it may only look dead."""
    if frame.shares_variables and not frame.module.python:
        for statement in node.items:
            if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Function) and statement.value.name:
                frame.evaluate(statement)  # A function declaration is hoisted.
    value: Value = ()
    reachable = True
    for statement in node.items:
        frame.reachable = True
        value = frame.evaluate(statement)
        reachable = reachable and frame.reachable
    frame.reachable = reachable
    return value


@evaluates(ir.If)
def branch(frame: Frame, node: ir.If) -> Value:
    outcome = conditions.split(frame, node.test)
    ends: list[Changes] = []
    value: Value = ()
    ruled_out = frame.ruled_out
    for truth, knowledge, body in (True, outcome.when_true, node.then), (False, outcome.when_false, node.otherwise):
        frame.ruled_out = ruled_out or outcome.certain is (not truth)
        taken = outcome.certain is not (not truth)
        result = frame.run_path(knowledge, body, ends if taken else [])
        value = union(value, result) if taken else value
    frame.ruled_out = ruled_out
    frame.rejoin(ends)
    if outcome.certain is not None and not ends:
        frame.reachable = frame.ruled_out = True  # What follows is checked, but this caller does not get there.
    return value


@evaluates(ir.Loop)
def loop(frame: Frame, node: ir.Loop) -> Value:
    """The body is run once. If a variable comes round with something new, the whole function is run again."""
    environment = frame.environment
    source = frame.evaluate(node.source) if node.target and node.source else ()
    frame.epoch += 1
    for variable, value in frame.activation.carried.get(node, {}).items():
        environment.set(variable, union(environment.known.get(variable) or (), value))
    entry: Changes = {}
    ends: list[Changes] = [{}] if node.target else []
    if node.source and not node.target and not (isinstance(node.source, ir.Constant) and node.source.value):
        outcome = conditions.split(frame, node.source)
        entry, ends = outcome.when_true, [outcome.when_false]
    rounds: list[Changes] = []
    jumps = Jumps(environment.mark(), [], rounds)
    frame.jumps.append(jumps)
    environment.apply(entry)
    if node.target:
        patterns.bind(frame, node.target, collections.elements(frame, source, node), node)
    frame.evaluate(node.body)
    changes = environment.undo(frame.jumps.pop().mark)
    if frame.reachable:
        rounds.append(changes)
    _carry(frame, node, rounds)
    frame.reachable = True
    if ends:
        finished, ends = environment.join(ends + rounds), []
        frame.run_path(finished, node.otherwise, ends)
    frame.rejoin(ends + jumps.breaks)
    return ()


def _carry(frame: Frame, node: ir.Loop, rounds: list[Changes]) -> None:
    for changes in rounds:
        for key, value in changes.items():
            before = frame.environment.known.get(key) if type(key) is Variable else None
            if not before or not value or (isinstance(node.target, ir.Name) and key is node.target.variable):
                continue
            fresh = tuple(a for a in value if a not in before and (a.matters or isinstance(a, (Mapping, Sequence))))
            carried = frame.activation.carried.setdefault(node, {}) if fresh else {}
            grown = union(carried.get(key, ()), fresh)
            if len(grown) > len(carried.get(key, ())):
                carried[key] = grown
                frame.analysis.run_again(frame.activation)


@evaluates(ir.Break, ir.Continue)
def jump(frame: Frame, node: ir.Exit) -> Value:
    for jumps in reversed(frame.jumps):
        paths = jumps.breaks if isinstance(node, ir.Break) else jumps.continues
        if paths is not None:
            paths.append(frame.environment.since(jumps.mark))
            break
    frame.reachable = False
    return ()


@evaluates(ir.Switch)
def switch(frame: Frame, node: ir.Switch) -> Value:
    environment = frame.environment
    subject = frame.evaluate(node.subject)
    jumps = Jumps(environment.mark(), [], None)
    entries: list[Changes | None] = []
    for case in node.cases:  # First the tests, each knowing that those before it failed.
        if case.pattern is None:
            entries.append(None)
            continue
        outcome = patterns.match_case(frame, case, node.subject, subject)
        entries.append(environment.since(jumps.mark) | outcome.when_true)
        environment.apply(outcome.when_false)
    unmatched = environment.undo(jumps.mark)
    if node.falls_through:
        frame.jumps.append(jumps)
    falling: list[Changes] = []
    for case, entry in zip(node.cases, entries, strict=True):
        knowledge, falling = environment.join([unmatched if entry is None else entry, *falling]), []
        frame.run_path(knowledge, case.body, falling if node.falls_through else jumps.breaks)
    if node.falls_through:
        frame.jumps.pop()
    frame.rejoin(jumps.breaks + falling + ([] if None in entries else [unmatched]))
    return ()


@evaluates(ir.Try)
def attempt(frame: Frame, node: ir.Try) -> Value:
    environment = frame.environment
    mark = environment.mark()
    frame.evaluate(node.body)
    attempted = environment.undo(mark)
    ends: list[Changes] = []
    completed, frame.reachable = frame.reachable, True
    frame.run_path(attempted, node.otherwise, ends if completed else [])
    interrupted = environment.join([{}, attempted])
    for handler in node.handlers:
        frame.run_path(interrupted, handler.body, ends)
    frame.rejoin(ends or [interrupted])
    if node.final:
        frame.evaluate(node.final)
    frame.reachable = frame.reachable and bool(ends)
    return ()


@evaluates(ir.Return)
def leave(frame: Frame, node: ir.Return) -> Value:
    if isinstance(node.value, ir.Constant) and isinstance(node.value.value, bool):
        value = conditions.as_verdict(frame, node.value.value)
    else:
        value = frame.evaluate(node.value) if node.value else NONE
    give_back(frame, value)
    frame.reachable = False
    return ()


def give_back(frame: Frame, value: Value) -> None:
    """Once a function returns something that matters, all its callers do."""
    closure = frame.context.closure
    if closure is None or frame.ruled_out:
        return
    for atom in frame.analysis.grow(frame.activation.result, value):
        if atom.matters:
            _pass_on(frame, closure, atom)
        elif isinstance(atom, Instance) and atom.of_class.wanted and atom.of_class.context.module.is_central:
            if atom not in frame.this:  # A factory.
                frame.analysis.want(closure)
        elif isinstance(atom, (Mapping, Sequence)):
            atom.leads[Lead(partial(_pass_on, frame, closure, atom))] = None
            atom.builders[runs.callers_of(frame.analysis, closure)] = None


def _pass_on(frame: Frame, closure: Closure, result: Atom) -> None:
    if _comes_from_arguments(frame, result):
        return
    closure.returns_api |= isinstance(result, Api) or (isinstance(result, Sequence) and not result.is_faint)
    is_faint_record = result.is_faint and isinstance(result, (Mapping, Instance))
    frame.analysis.matter(closure, is_faint_record)


def _comes_from_arguments(frame: Frame, result: Atom) -> bool:
    """A helper that only passes on what it was given is no reason to look at its other callers."""
    given = [atom for atom in frame.activation.arguments.atoms() if atom.matters] if frame.activation.arguments else []
    return any(
        not (isinstance(atom, Api) and isinstance(result, Api)) or atom.source is result.source for atom in given
    )


@evaluates(ir.Yield)
def produce(frame: Frame, node: ir.Yield) -> Value:
    """A generator is the list of what it yields."""
    value = frame.evaluate(node.value)
    generator = frame.thing(Sequence, frame.function or node)
    if isinstance(node.value, ir.Spread):
        collections.extend(frame, generator, value, node)
    else:
        frame.write(generator, Key.ELEMENT, value, node, None, node.value)
    give_back(frame, (generator,))
    return (frame.unknown(node),)


@evaluates(ir.Raise)
def throw(frame: Frame, node: ir.Raise) -> Value:
    if node.value:
        frame.evaluate(node.value)
    frame.reachable = False
    return ()


@evaluates(ir.Delete)
def delete(frame: Frame, node: ir.Delete) -> Value:
    for target in node.items:
        if isinstance(target, (ir.Attribute, ir.Index)):
            owners = [atom for atom in frame.evaluate(target.receiver) if isinstance(atom, Thing)]
            fields.remove(owners, frame.evaluate(target.key))
    return ()
