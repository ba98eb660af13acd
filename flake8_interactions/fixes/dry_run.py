"""Follows a handler's code for one kind of event, to find all that it may do at it.

A test of the event's name, or of a type or a field, takes the way that it would. Any other test takes both.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from flake8_interactions import limits, schema
from flake8_interactions.fixes.arrivals import events_in, is_carried_over, rest_of_round, round_of, statement_of
from flake8_interactions.fixes.variables import always_runs
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.callees import functions_named
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.receivers import is_foreign
from flake8_interactions.flow.roles import RAW_ROLES, Role
from flake8_interactions.flow.values import Api, Shape, Spelling, objects
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, only_value, references


class Sample(NamedTuple):
    """A legacy event."""

    name: str
    part: Role | None = None  # Its `content` or its `delta`.
    types: frozenset[str] = frozenset()  # Those that the part may have.
    fields: frozenset[str] | None = schema.CONTENT_FIELDS  # None for any.


START, STOP = Sample("content.start", Role.OUTPUT, schema.CONTENT_TYPES), Sample("content.stop")
TEXT = Sample("content.delta", Role.DELTA, frozenset({"text"}))
CALL = Sample("content.delta", Role.DELTA, frozenset({"function_call"}), frozenset({"id", "name", "arguments"}))
PARTS = {"content": Role.OUTPUT, "delta": Role.DELTA}
# The library calls that change nothing.
LOOKUPS = re.compile(
    r"get|(?:get|has)attr|has\w*|is\w*|len|str|String|bool|Boolean|int|any|all|time|now|monotonic|\w*(?:Error|Exception)"
    r"|stringify|dumps|parse|loads|[lr]?strip|trim\w*|(?:starts|ends)[wW]ith|includes|lower|toLowerCase"
    r"|slice|substring|split|replace|removeprefix|exec|match|search|test"
)


class Unknown(Enum):
    VALUE = auto()


Known = str | int | None | Unknown
Ends = set[type[ir.Exit] | None]  # How a statement may end. None is by going on to the next.


Condition = tuple[ir.Node, tuple[Known, ...]]  # An expression that may go either way, and what is known of its parts.


class Settlement(NamedTuple):
    """An assignment, an exit or the like: to repeat it changes nothing."""

    node: ir.Node
    value: Known
    conditions: frozenset[Condition]


class Frame(NamedTuple):
    owner: ir.Node  # The loop over the events, or a function.
    is_for_effect: bool  # Its caller drops the result.
    results: set[Known]


class Uses(NamedTuple):
    """Those of all events and their parts. One handler's helpers may each know the event by their own annotation."""

    reads: dict[ir.Node, Read]
    tests: dict[ir.Node, list[Test]]
    rows: dict[ir.Function, list[Test]]  # The functions that a table or a listener runs for a name.
    inside: dict[ir.Node, list[ir.Node]]  # The reads that a node holds, in its own function.


def _uses(facts: Facts) -> Uses:
    def is_part(value: Api) -> bool:
        return value.role is Role.EVENT or (value.role in PARTS.values() and value.nearest(Role.EVENT) is value.parent)

    tests = [test for test in facts.tests if is_part(test.tested) or (test.tag.role in RAW_ROLES and test.names)]
    found = Uses(
        {read.written: read for read in facts.reads if is_part(read.receiver)},
        grouped(tests, lambda test: test.node),
        defaultdict(list),
        defaultdict(list),
    )
    for read in found.reads:
        for outer in takewhile(lambda node: not isinstance(node, ir.Function), (read, *read.ancestors())):
            found.inside[outer].append(read)
    for test in tests:
        for function in _chosen_by(facts, test):
            found.rows[function].append(test)
    return found


def _chosen_by(facts: Facts, test: Test) -> list[ir.Function]:
    user = test.token.parent
    if isinstance(user, ir.Call) and user is test.node:
        return functions_named(facts, user.arguments[-1])
    return functions_named(facts, user.value) if isinstance(user, ir.Entry) and user.value else []


class DryRun:
    def __init__(self, facts: Facts, sample: Sample, misses: set[ir.Node]) -> None:
        """`misses` are the lookups that find nothing at this event."""
        self._misses = misses
        self._reached: set[ir.Node] = set()  # Statements.
        self.actions: list[ir.Node] = []
        self.settlements: list[Settlement] = []
        self._facts, self._sample = facts, sample
        self._reads, self._tests, self._rows, self._inside = facts.once(_uses)
        self._known: dict[ir.Variable, Known] = {}
        self._frames: list[Frame] = []
        self._has_failed = False
        self._values: list[Known] = []  # Of every expression so far.
        self._conditions: list[Condition] = []  # Those on which it depends whether the run comes here.

    def follow(self, place: ir.Node) -> None:
        """From where an event arrives: in a loop, in a function that unseen code calls, or in an expression."""
        owner = place if isinstance(place, ir.Loop) else round_of(place)
        self._frames, self._conditions = [Frame(owner, False, set())], []
        if isinstance(place, ir.Loop):
            self._run(place.body)
        elif isinstance(place, ir.Parameter) and isinstance(owner, ir.Function):
            self._run_if(self._is_chosen(owner), owner.lowered().body)
        elif (first := self._outermost_choice(place, owner)) not in self._reached:
            self._run_all([first, *rest_of_round(first)])

    def reaches(self, node: ir.Node) -> bool:
        arms = (arm for choice, arm in climb(node, statement_of(node).parent) if self._is_arm(choice, arm))
        return next(arms, statement_of(node)) in self._reached

    def _is_arm(self, choice: ir.Node, child: ir.Node) -> bool:
        """Of an `if` statement that has no braces."""
        return isinstance(choice, ir.If) and choice in self._reached and child is not choice.test

    def settles(self, other: Settlement) -> bool:
        """Whether this run does the same wherever the other one does."""
        return any(own[:2] == other[:2] and own.conditions <= other.conditions for own in self.settlements)

    def _settle(self, node: ir.Node, value: Known = None) -> None:
        self.settlements.append(Settlement(node, value, frozenset(self._conditions)))

    def _outermost_choice(self, place: ir.Node, owner: ir.Node) -> ir.Node:
        """An SSE `event:` line may be tested before the event is parsed."""
        choices = (outer for outer, _ in climb(place, owner) if isinstance(outer, ir.If | ir.Switch))
        named = [choice for choice in choices if isinstance(choice, ir.Switch) or self._is_of_event(choice.test)]
        return named[-1] if named else statement_of(place)

    def _is_of_event(self, test: ir.Node) -> bool:
        return any(node in self._tests for node in test.walk())

    def _missing(self, node: ir.Node | None) -> Read | None:
        """The read, if the node is one of a field that this event lacks."""
        read, sample = self._reads.get(node) if node else None, self._sample
        if read is None:
            return None
        if read.receiver.role is Role.EVENT:
            is_there = read.name not in ("interaction", "error") and PARTS.get(read.name, sample.part) is sample.part
        else:
            is_there = read.receiver.role is sample.part and read.name in {"type", *(sample.fields or [read.name])}
        return None if is_there else read

    def _is_chosen(self, function: ir.Function) -> bool:
        return function not in self._rows or bool(self._verdict(self._rows[function]))

    def _verdict(self, tests: list[Test]) -> Known:
        role, names = tests[0].tested.role, frozenset().union(*(test.names for test in tests))
        if not names:
            return Unknown.VALUE
        possible = self._sample.types if role is self._sample.part else {self._sample.name}
        return False if names.isdisjoint(possible) else names >= possible or Unknown.VALUE

    def _run_all(self, statements: Iterable[ir.Node | None]) -> Ends:
        ends: Ends = {None}
        for statement in statements:
            if statement and None in ends:
                ends = ends - {None} | self._run(statement)
        return ends

    def _run_if(self, condition: Known, *statements: ir.Node | None) -> Ends:
        """What may not run leaves the variables that it changes unknown."""
        before = dict(self._known)
        ends = self._run_all(statements) if condition else set()
        if condition is Unknown.VALUE:
            self._known = dict(self._known.items() & before.items())
        return ends

    def _run(self, node: ir.Node) -> Ends:
        self._facts.ask.count(1)
        self._reached.add(node)
        depth, ends = len(self._conditions), self._ends_of(node)
        if ends <= {None}:  # Otherwise its conditions also decide whether the next statement runs.
            del self._conditions[depth:]
        return ends

    def _ends_of(self, node: ir.Node) -> Ends:
        match node:
            case ir.Block(items=items):
                return self._run_all(items)
            case ir.Try():
                had_failed, self._has_failed = self._has_failed, False
                ends = self._run_all((node.body, node.otherwise))
                for handler in node.handlers if self._has_failed else ():
                    ends |= self._run_if(Unknown.VALUE, handler.body)
                self._has_failed |= had_failed  # No handler here may match.
                return ends | self._run_all([node.final]) - {None}
            case _ if self._fails(node):
                self._has_failed = True
                return set()
            case ir.If():
                test = self._condition(node.test)
                return self._run_if(test, node.then) | self._run_if(_negated(test), node.otherwise)
            case ir.Switch():
                return self._run_cases(node)
            case ir.Loop():
                turns = self._condition(node.source) and Unknown.VALUE if node.source else True
                ends = self._run_if(turns, node.body) - {ir.Break, ir.Continue}
                return ends | self._run_if(Unknown.VALUE, node.otherwise) | {None}
            case ir.Exit():
                self._leave(node)
                return {type(node)}
            case ir.Logical():
                left = self._condition(node.left)
                self._run_if(left if node.operator is ir.Operator.AND else _negated(left), node.right)
            case (ir.Call() as call) | ir.Await(value=ir.Call() as call) if call not in self._tests:
                self._call(call, is_for_effect=True)
            case _:
                self._value(node)
        return {None}

    def _fails(self, statement: ir.Node) -> bool:
        """As it did at the same event before."""
        reads = filter(None, map(self._missing, self._inside.get(statement, ())))
        nodes = (read.written for read in reads if not is_guarded(read))
        return any(always_runs(node, statement) for node in nodes if _raises_if_missing(node))

    def _run_cases(self, switch: ir.Switch) -> Ends:
        ends: Ends = set()
        is_open: Known = True
        for number, case in sorted(enumerate(switch.cases), key=lambda pair: pair[1].pattern is None):
            matches = _both(self._matches(case.pattern), self._condition(case.guard) if case.guard else True)
            cases = switch.cases[number:] if switch.falls_through else [case]
            ends |= self._run_if(_both(is_open, matches), *(other.body for other in cases))
            is_open = _both(is_open, _negated(matches))
        goes_on = is_open or (switch.falls_through and ir.Break in ends)
        return (ends - {ir.Break} if switch.falls_through else ends) | ({None} if goes_on else set())

    def _matches(self, pattern: ir.Node | None) -> Known:
        if self._missing(pattern):
            return False
        own = self._verdict(self._tests[pattern]) if pattern and pattern in self._tests else True
        match pattern:
            case ir.Equals(value=value) if pattern not in self._tests:
                return self._value(value) if isinstance(value, ir.Comparison | ir.Logical) else Unknown.VALUE
            case ir.AnyOf(items=items):
                return _negated(_both(*(_negated(self._matches(item)) for item in items)))
            case ir.Record() | ir.Items() | ir.Entry():
                return _both(own, *map(self._matches, pattern.children))
        return own

    def _leave(self, node: ir.Exit) -> None:
        owner, is_for_effect, results = self._frames[-1]
        is_result = isinstance(node, ir.Return) and isinstance(owner, ir.Function)
        if is_result and is_for_effect:
            self._run_all([node.value])
        elif is_result:
            value = self._value(node.value) if node.value else None
            results.add(value)
            self.actions += [node] * bool(value and len(self._frames) == 1)  # Unseen code gets it.
        elif isinstance(node, ir.Break):
            if left_by(node) is owner or re.match(r"break[ \t]+\w", node.text):
                self._settle(node)
        elif not isinstance(node, ir.Continue):
            self._has_failed |= isinstance(node, ir.Raise)
            self._settle(node)

    def _condition(self, node: ir.Node) -> Known:
        start, value = len(self._values), self._value(node)
        if value is Unknown.VALUE:
            self._conditions.append((node, tuple(self._values[start:])))
        return value

    def _value(self, node: ir.Node) -> Known:
        self._values.append(value := self._evaluate(node))
        return value

    def _evaluate(self, node: ir.Node) -> Known:
        if node in self._misses:
            return False
        if read := self._missing(node):
            if read.spelling is Spelling.PRESENCE:
                return _is_inverted(node)
            has_default = isinstance(node, ir.Call) and node.arguments[-1].start > read.token.start
            return self._value(node.arguments[-1]) if isinstance(node, ir.Call) and has_default else None
        if node in self._tests:
            verdict = self._verdict(self._tests[node])
            return _negated(verdict) if _is_inverted(node) else verdict
        match node:
            case ir.Constant(value=value):
                return value
            case ir.Name(variable=variable):
                is_missing = any(self._missing(name.parent) for name in variable.bindings)  # const { delta } = event
                return self._known.get(variable, None if is_missing else Unknown.VALUE)
            case ir.Cast(value=inner) | ir.Await(value=inner):
                return self._value(inner)
            case ir.Not(value=inner):
                return _negated(self._value(inner))
            case ir.Logical(operator=ir.Operator.AND):
                left = self._value(node.left)
                return left and _both(left, self._value(node.right))
            case ir.Logical():
                left = self._value(node.left)
                is_kept = left is not None if node.operator is ir.Operator.NULLISH else left
                if left is Unknown.VALUE or (left is False and node.operator is ir.Operator.NULLISH):
                    return (self._value(node.right) is True and node.operator is ir.Operator.OR) or Unknown.VALUE
                return left if is_kept else self._value(node.right)
            case ir.If(otherwise=ir.Node() as otherwise):
                choice = self._value(node.test)
                ways = [self._value(way) for way, may in ((node.then, choice), (otherwise, _negated(choice))) if may]
                return ways[0] if len(ways) == 1 else Unknown.VALUE
            case ir.Comparison(operator=ir.Operator.EQUAL | ir.Operator.UNEQUAL):
                sides = self._value(node.left), self._value(node.right)
                # False stands for any value that is not true, and None for both `null` and `undefined`.
                is_open = Unknown.VALUE in sides or False in sides or node.text.endswith(("=== null", "!== null"))
                return Unknown.VALUE if is_open else (sides[0] == sides[1]) != _is_inverted(node)
            case ir.Attribute(receiver=receiver) | ir.Index(receiver=receiver):
                return None if self._value(receiver) is None else Unknown.VALUE
            case ir.Assign():
                return self._assign(node)
            case ir.Call():
                return self._call(node, is_for_effect=False)
            case ir.Yield():
                self.actions.append(node)
            case ir.Collect() if (node.enclosing(ir.Comprehension) or node).contains(self._frames[-1].owner):
                self.actions.append(node)
            case ir.Delete():
                self._settle(node)
            case _ if type(node) in (ir.Node, ir.Comprehension):  # void f(), or (a, b)
                self._run_all(node.children)
            case _ if not isinstance(node, ir.Function):
                for child in filter(None, node.children):
                    self._value(child)
        return Unknown.VALUE

    def _assign(self, node: ir.Assign) -> Known:
        value, target, owner = self._condition(node.value) if node.value else None, node.target, self._frames[-1].owner
        names = [target] if isinstance(target, ir.Attribute | ir.Index) else target.walk()
        for name in (name for name in names if isinstance(name, ir.Name | ir.Attribute | ir.Index)):
            if isinstance(name, ir.Name):
                is_fresh = not node.operator or name.variable in self._known
                self._known[name.variable] = value if name is target and not node.operator else Unknown.VALUE
                if is_fresh and all(map(owner.contains, references(name))):
                    continue
            is_plain = node.operator in (None, ir.Operator.NULLISH, ir.Operator.OR) and not self._has_setter(name)
            if is_plain and not _builds_on(name, node.value):
                self._settle(node, value)
            elif value != "":
                self.actions.append(node)
        return value

    def _has_setter(self, target: ir.Node) -> bool:
        if not isinstance(target, ir.Attribute):
            return False
        classes = (value.node for value in objects(self._facts.ask.values(target.receiver), Shape.INSTANCE))
        codes = {node.program.uncommented for node in (target, *classes) if node}
        return any(f"set {target.name}(" in code or f"@{target.name}.setter" in code for code in codes)

    def _call(self, call: ir.Call, *, is_for_effect: bool) -> Known:
        named = call.keywords.entries if call.keywords else []
        given = [
            self._value(argument)
            for argument in (*call.arguments, *(entry.children[-1] for entry in named))
            if argument
        ]
        lookup = only_value(call.callee) or call.callee  # handlers[event.event_type]
        rows = [row for test in self._tests.get(lookup, ()) for row in _chosen_by(self._facts, test)]
        functions = (
            rows + functions_named(self._facts, call.callee) if len(self._frames) <= limits.HANDLER_DEPTH else []
        )
        if not functions or (not rows and any(map(is_foreign, self._facts.ask.values(call.callee)))):
            if not (_writes_nothing(call, given) if is_for_effect else self._only_looks(call)):
                self.actions.append(call)
            return Unknown.VALUE
        results: set[Known] = set()
        depth = len(self._conditions)
        for function in filter(self._is_chosen, functions):
            self._frames.append(Frame(function, is_for_effect, results))
            self._conditions.append((call, tuple(given)))  # Another call of it may have other arguments.
            if None in self._run_if(Unknown.VALUE, function.lowered().body):
                results.add(None)
            self._frames.pop()
            del self._conditions[depth:]
        return results.pop() if len(results) == 1 else Unknown.VALUE if any(results) else False

    def _only_looks(self, call: ir.Call) -> bool:
        return call in self._reads or bool(LOOKUPS.fullmatch(call.name or "") or events_in(self._facts, call))


def _writes_nothing(call: ir.Call, given: list[Known]) -> bool:
    shown = given[: len(call.arguments)]
    if call.name == "print" and call.keywords and call.keywords.entry("end"):
        return shown == [""] and given.count("") > 1
    return not any(shown) if call.name == "write" else call.callee.text.endswith(("stdout.flush", "stderr.flush"))


def _raises_if_missing(read: ir.Node) -> bool:
    """In JavaScript, only a read from the `undefined` does."""
    return language_of(read.snippet).has_strict_reads or isinstance(read.parent, ir.Attribute)


def _builds_on(target: ir.Node, value: ir.Node | None) -> bool:
    """As in `a = a + b`, but not `a = a or b`. Whatever gets `+ 1` is taken for a count, under another name."""
    for part in value.walk(lambda _: False) if value else ():
        match part:
            case ir.Binary(operator=ir.Operator.ADD, right=ir.Constant(value=1)):
                return True
            case ir.Call(callee=ir.Attribute(receiver=table)) if isinstance(target, ir.Index):
                if table.text == target.receiver.text:
                    return True
            case ir.Name() if part is value and is_carried_over(part):  # before = last; last = ...
                return True
        if part.text == target.text and not isinstance(part.parent, ir.Logical):
            return True
    return False


def left_by(jump: ir.Node) -> ir.Node | None:
    """The loop or the `switch` that a `break` or a `continue` means, unless it has a label."""
    for outer in jump.ancestors():
        is_switch = isinstance(outer, ir.Switch) and outer.falls_through and isinstance(jump, ir.Break)
        if is_switch or (isinstance(outer, ir.Loop) and outer.raw.kind() != "labeled_statement"):
            return outer
    return None


def _is_inverted(test: ir.Node) -> bool:
    return isinstance(test, ir.Comparison) and test.operator in (ir.Operator.UNEQUAL, ir.Operator.NOT_IN)


def _negated(value: Known) -> Known:
    return value if value is Unknown.VALUE else not value


def _both(*values: Known) -> Known:
    return all(values) and (Unknown.VALUE not in values or Unknown.VALUE)
