"""GIA604: a loop that polls an interaction, and that some final status never ends."""

from collections.abc import Iterable, Iterator
from operator import eq, ge, gt, le, lt, ne

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.flow.facts import Facts, Test
from flake8_interactions.flow.questions.callees import functions_named, surroundings
from flake8_interactions.flow.questions.conditions import NEGATIONS, Supposed, truth
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api, Object, Shape, Value
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dotted_name, is_written, references

ENDLESS_POLL = Rule(
    "GIA604",
    "poll-never-ends",
    Severity.WARNING,
    Symptom.FRAGILE,
    "This loop polls for ever after some final status",
    "Wait only while the status is `queued` or `in_progress`, and treat any other as the end.",
    examples=("polling",),
)
EXITS = frozenset({"exit", "_exit", "quit", "abort", "fail", "reject", "throwIfAborted", "stop"})
TIME_LIMITS = frozenset({"timeout", "timeout_at", "wait_for", "fail_after", "move_on_after", "race", "alarm"})
HTTP_OK = 200
COMPARISONS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
ENDLESS = ("itertools.count", "itertools.cycle")


@checks(ENDLESS_POLL, *schema.FINAL_STATUSES)
def endless_poll(facts: Facts) -> Iterator[Report]:
    if not facts.reads_named["status"]:
        return
    for send in (send for send in facts.sends if send.origin.is_fetched):
        around = [parent for parent, _ in surroundings(facts, send.node)]
        for loop in (node for node in around if isinstance(node, ir.Loop) and _is_open(node)):
            missed = [status for status in schema.FINAL_STATUSES if not Round(facts, loop, status).may_end()]
            # A loop that not even success ends is no poll, but a monitor or a menu.
            if missed and "completed" not in missed and not _has_time_limit(facts, loop):
                listed = ", ".join(f"`{status}`" for status in missed)
                message = f"This loop never ends on {listed}; wait only on `queued` and `in_progress`"
                yield Report(_keyword(loop), message, send.origin, example="polling")


def _is_open(loop: ir.Loop) -> bool:
    return loop.target is None or (isinstance(loop.source, ir.Call) and dotted_name(loop.source.callee) in ENDLESS)


def _is_of_status(test: Test) -> bool:
    return _is_status(test.tag)


def _is_status(value: Value) -> bool:
    owner = value.parent if isinstance(value, Api) and value.subject.key == "status" else None
    return owner is not None and owner.role is Role.INTERACTION


def _is_module(value: Value) -> bool:
    """One of the project's, whose functions we do not see from a call of them."""
    return isinstance(value, Object) and value.shape is Shape.DEFINITION and value.node is None


def _is_test(case: ir.Case) -> bool:
    """`default:`, `case _:` and `case other:` are none."""
    return isinstance(case.pattern, (ir.Unary, ir.Items, ir.Record))


def _keyword(loop: ir.Loop) -> ir.Node:
    token = ir.Node(loop.raw.children()[0])
    token.parent = loop
    return token


def _has_time_limit(facts: Facts, loop: ir.Loop) -> bool:
    """`async with asyncio.timeout(...)` around it, or `wait_for` around a call that leads to it."""
    for parent, child in surroundings(facts, loop):
        beside = parent.items if isinstance(parent, ir.Block) else [parent]
        values = (node.value if isinstance(node, ir.Assign) else node for node in beside if node is not child)
        if any(isinstance(value, ir.Call) and value.name in TIME_LIMITS for value in values):
            return True
    return False


class Round:
    """One round of a loop, in which every request succeeds with this status. What is unknown may go either way."""

    def __init__(self, facts: Facts, loop: ir.Loop, status: str) -> None:
        self.facts, self.loop, self.status = facts, loop, status
        self._supposed = Supposed(facts, _is_status, status)
        self._entered: set[ir.Function] = set()
        self._flags: dict[ir.Variable, bool | None] = {}

    def may_end(self) -> bool:
        loop = self.loop
        if loop.target is None and loop.source is not None and self._truth(loop.source) is not True:
            return True
        return self._may_leave(loop.body, (ir.Break, ir.Return, ir.Raise, ir.Yield))

    def _may_leave(self, node: ir.Node, ways: tuple[type, ...]) -> bool:
        if isinstance(node, ways) or (isinstance(node, ir.Call) and self._may_stop(node)):
            return True
        if isinstance(node, ir.Index) and is_python(node) and self._supposed.is_at(node.key):
            return True  # A table that lacks the status raises.
        if isinstance(node, ir.Function):
            return False
        takes_break = isinstance(node, ir.Loop) or (isinstance(node, ir.Switch) and node.falls_through)
        if takes_break and not self._has_label(node):
            ways = tuple(way for way in ways if way is not ir.Break)
        return any(self._may_leave(part, ways) for part in self._run(node) if part)

    @staticmethod
    def _has_label(node: ir.Node) -> bool:
        return any(isinstance(part, ir.Break) and part.text.rstrip("; ") != "break" for part in node.walk())

    def _may_stop(self, call: ir.Call) -> bool:
        """A new request counts too: the next round waits for that one."""
        if call.name in EXITS or any(send.node is call and not send.origin.is_fetched for send in self.facts.sends):
            return True
        if isinstance(call.callee, ir.Attribute) and any(map(_is_module, self.facts.ask.values(call.callee.receiver))):
            return True
        fresh = [function for function in functions_named(self.facts, call.callee) if function not in self._entered]
        self._entered.update(fresh)
        return any(self._may_leave(function.lowered().body, (ir.Raise,)) for function in fresh)

    def _run(self, node: ir.Node) -> Iterable[ir.Node | None]:
        """The parts of a node that may run."""
        if isinstance(node, ir.If) and (holds := self._truth(node.test)) is not None:
            return node.test, node.then if holds else node.otherwise
        if isinstance(node, ir.Try):
            return node.body, node.otherwise, node.final
        if isinstance(node, ir.Switch) and all(self._names(case) for case in node.cases if _is_test(case)):
            return self._chosen(node)
        if isinstance(node, ir.Block):
            last = next((n for n, item in enumerate(node.items) if self._skips_rest(item)), len(node.items))
            return node.items[: last + 1]
        return node.children

    def _chosen(self, switch: ir.Switch) -> list[ir.Node]:
        matching = (n for n, case in enumerate(switch.cases) if self.status in self._names(case))
        defaults = (n for n, case in enumerate(switch.cases) if not _is_test(case))
        bodies: list[ir.Node] = []
        for case in switch.cases[next(matching, next(defaults, len(switch.cases))) :]:
            bodies.append(case.body)
            if not (switch.falls_through or case.guard) or any(isinstance(n, ir.Exit) for n in case.body.children):
                break
        return bodies

    def _skips_rest(self, node: ir.Node | None) -> bool:
        """`if status != "completed": sleep(); continue`"""
        if isinstance(node, ir.If) and (holds := self._truth(node.test)) is not None:
            return self._skips_rest(node.then if holds else node.otherwise)
        return isinstance(node, ir.Continue) or (isinstance(node, ir.Block) and any(map(self._skips_rest, node.items)))

    def _names(self, case: ir.Case) -> frozenset[str]:
        return frozenset().union(*map(self._passing, case.pattern.walk() if case.pattern else ()))

    def _passing(self, node: ir.Node) -> frozenset[str]:
        tests = self.facts.tests_in.get(node, [])
        return frozenset().union(*(test.names for test in tests if _is_of_status(test) and test.written))

    def _truth(self, node: ir.Node) -> bool | None:
        return truth(self.facts, node, self._given)

    def _given(self, node: ir.Node) -> bool | None:
        if names := self._passing(node):
            return (self.status in names) != (isinstance(node, ir.Comparison) and node.operator in NEGATIONS)
        match node:
            case ir.Attribute(name="ok"):
                return True
            case ir.Comparison(left=ir.Attribute(name="status" | "status_code"), right=ir.Constant(value=int(code))):
                sign = node.text[len(node.left.text) :].strip()[:2].strip()
                return COMPARISONS[sign](HTTP_OK, code) if sign in COMPARISONS else None
            case ir.Name():
                return self._flag(node)
        return self._supposed.passes(node)

    def _flag(self, name: ir.Name) -> bool | None:
        """`done = False` before the loop, and `done = True` where some status leads."""
        if name.variable not in self._flags:
            self._flags[name.variable] = None
            writes = [other.parent for other in references(name) if is_written(other) and self._may_run(other)]
            values = [write.value if isinstance(write, ir.Assign) and not write.operator else None for write in writes]
            truths = {self._truth(value) if value else None for value in values}
            self._flags[name.variable] = truths.pop() if len(truths) == 1 else None
        return self._flags[name.variable]

    def _may_run(self, node: ir.Node) -> bool:
        steps = climb(node, self.loop) if self.loop.contains(node) else ()
        return all(any(part and part.contains(node) for part in self._run(parent)) for parent, _ in steps)
