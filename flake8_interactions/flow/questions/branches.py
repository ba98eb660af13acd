"""Programs that serve several providers ask which one they have more than once, and get the same answer each time.

So code under `if provider == "openai"` never sees what was made under `if provider == "gemini"`, though the values of
both reach it. The same goes for any test of a variable that is given one value. Other conditions may change between
two tests, and say nothing here.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Fact, Parse, Pick, Queries, Read, Test
from flake8_interactions.flow.questions.callees import results_of
from flake8_interactions.flow.questions.classes import is_fixed_member, is_replaced, own_member
from flake8_interactions.flow.questions.conditions import settled_by
from flake8_interactions.flow.questions.structure import are_exclusive, ends_with, fork
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Api, Origin
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of, is_assigned_once, only_value, position_in

PROVIDERS = re.compile("gemini|google|openai|anthropic|claude|mistral|ollama|vllm|cohere|groq|bedrock|openrouter")
NAME_TESTS = frozenset({"includes", "startswith", "startsWith"})


class Answer(NamedTuple):
    """`subject == value` is known to be `holds`. None is a flag's value, or the subject that names a provider."""

    subject: ir.Variable | str | None  # A string is a member of `self`.
    value: str | None
    holds: bool

    def contradicts(self, other: "Answer") -> bool:
        if self.subject != other.subject or (self.value is None) != (other.value is None):
            return False
        return self.holds != other.holds if self.value == other.value else self.holds and other.holds


class Branches:
    def __init__(self, ask: Queries) -> None:
        self._ask = ask
        self._known: dict[ir.Node, frozenset[Answer]] = {}
        self._after_exits, self._is_table = cache(_after_exits), cache(_is_table)

    def exclude(self, node: ir.Node, origin: Origin) -> bool:
        """Whether the node runs only where the request is not made."""
        others = (place for place in origin.places if function_of(place) is not function_of(node))
        if any(is_replaced(node, place) for place in others) and not _is_legacy(node):
            return True
        if self._ask.is_left_out(node, origin) or _is_for_another_method(node, origin):
            return True
        there = frozenset().union(*map(self._at, origin.places))
        return bool(there) and any(one.contradicts(other) for one in self._at(node) for other in there)

    def _at(self, node: ir.Node) -> frozenset[Answer]:
        """A function with one caller knows what that does."""
        path: dict[ir.Node, None] = {}
        outer: ir.Node | None = node
        while outer and outer not in self._known and outer not in path:
            path[outer] = None
            callers = self._ask.callers(outer) if isinstance(outer, ir.Function) and function_of(outer) else ()
            outer = callers[0] if len(callers) == 1 else outer.parent
        answers = self._known.get(outer, frozenset()) if outer else frozenset()
        for child in reversed(path):
            if found := [*self._given_by_parent(child)]:
                answers = answers.union(found)
                self._ask.count(len(answers))
            self._known[child] = answers
            if isinstance(child, ir.Function) and child.parent:  # It is also where it is written.
                answers = self._known[child] = answers | self._at(child.parent)
        return answers

    def _given_by_parent(self, child: ir.Node) -> Iterator[Answer]:
        parent = child.parent
        if isinstance(parent, ir.If) and child is not parent.test:
            yield from _implied(parent.test, child is parent.then)
        elif isinstance(parent, ir.Logical) and child is parent.right:
            yield from _implied(parent.left, parent.operator is ir.Operator.AND)
        elif isinstance(parent, ir.Switch) and isinstance(child, ir.Case) and isinstance(child.pattern, ir.Equals):
            is_shared = parent.falls_through and any(not case.body.children for case in parent.cases)
            yield from () if is_shared else _equality(parent.subject, child.pattern.value, holds=True)
        elif isinstance(parent, ir.Switch) and isinstance(child, ir.Case) and child.pattern is None:
            is_alone = not parent.falls_through or all(
                ends_with(c.body, ir.Exit) for c in parent.cases if c is not child
            )
            tested = (case.pattern for case in parent.cases if isinstance(case.pattern, ir.Equals) and not case.guard)
            for pattern in tested if is_alone else ():
                yield from _equality(parent.subject, pattern.value, holds=False)
        elif isinstance(parent, ir.Entry) and isinstance(parent.parent, ir.Record) and self._is_table(parent.parent):
            yield from _equality(parent, parent.key, holds=True)
        elif isinstance(parent, ir.Block) and (exits := self._after_exits(parent)):
            position = position_in(parent, child)
            yield from (answer for answer, start in exits.items() if start < position)


def without_contradictions(facts: Iterable[Fact], ask: Queries) -> Iterator[Fact]:
    branches = Branches(ask)

    def is_excluded(use: Read | Test | Pick | Parse) -> bool:
        if isinstance(use, Test) and use.tag.subject.key == "event_type" and use.written in schema.TELLING_EVENTS:
            return False
        origins = next(part.origins for part in use if isinstance(part, Api))
        # A shape is seen in one branch, but the value was there before.
        return all(origin.evidence is not Evidence.SHAPE and branches.exclude(use.node, origin) for origin in origins)

    return (fact for fact in facts if not (isinstance(fact, (Read, Test, Pick, Parse)) and is_excluded(fact)))


def _is_legacy(node: ir.Node) -> bool:
    """Few other providers have the name, so a class that uses it is likely handed our values."""
    keys = (part.key if isinstance(part, ir.Attribute) else part for part in node.walk())
    names = (key.value for key in keys if isinstance(key, ir.Constant))
    return not isinstance(node, ir.Record) and any(name == "outputs" or name in schema.RENAMED_EVENTS for name in names)


def _is_for_another_method(node: ir.Node, origin: Origin) -> bool:
    """Each arm of a branch picks a method and fills the request, for one call after them all."""
    choice = origin.resource
    if choice is None or origin.node.contains(choice) or function_of(choice) is not function_of(node):
        return False
    return are_exclusive(fork(choice, node))


def _is_table(record: ir.Record) -> bool:
    """It has a row for each of several providers."""
    names = (entry.name for entry in record.entries if isinstance(entry, ir.Entry))
    return sum(bool(name and PROVIDERS.fullmatch(name.lower())) for name in names) > 1


def _after_exits(block: ir.Block) -> dict[Answer, int]:
    """What an early return settles, and at which statement."""
    found: dict[Answer, int] = {}
    for position, item in enumerate(block.items):
        if isinstance(item, ir.If) and not item.otherwise and ends_with(item.then, ir.Exit):
            for answer in _implied(item.test, holds=False):
                found.setdefault(answer, position)
    return found


def _implied(test: ir.Node, holds: bool) -> Iterator[Answer]:
    for part, is_true in settled_by(test, holds):
        yield from _answers(part, is_true)
        # The variables of a helper are not its caller's, so only the provider that it names counts.
        for inner in settled_by(meaning, is_true) if (meaning := _meaning(part)) else ():
            yield from (answer for answer in _answers(*inner) if answer.subject is None)


def _answers(test: ir.Node, holds: bool) -> Iterator[Answer]:
    if isinstance(test, ir.Comparison) and test.operator in (ir.Operator.EQUAL, ir.Operator.UNEQUAL):
        yield from _equality(test.left, test.right, holds == (test.operator is ir.Operator.EQUAL))
    elif isinstance(test, ir.Comparison) and test.operator is ir.Operator.IN:  # "gemini" in model
        yield from _equality(test, test.left, holds)
    elif isinstance(test, ir.Call) and test.name in NAME_TESTS and test.arguments:
        yield from _equality(test, test.arguments[0], holds)
    elif fixed := _fixed(test):
        yield Answer(fixed, None, holds)


def _meaning(test: ir.Node) -> ir.Node | None:
    """The expression that a variable is given, or that a helper in the same file returns."""
    named = test.callee if isinstance(test, ir.Call) else test
    held = own_member(named) if isinstance(named, ir.Attribute) else only_value(named)
    results = results_of(held) if isinstance(held, ir.Function) else [held]
    return results[0] if len(results) == 1 else None


def _equality(subject: ir.Node, value: ir.Node, holds: bool) -> Iterator[Answer]:
    """`provider == "gemini"` or `self.provider is Provider.GEMINI`."""
    name = value.value if isinstance(value, ir.Constant) else value.name if isinstance(value, ir.Attribute) else None
    if isinstance(name, str) and PROVIDERS.fullmatch(provider := name.lower().rstrip("-/")):
        yield Answer(None, {"google": "gemini", "claude": "anthropic"}.get(provider, provider), holds)
    is_name = isinstance(name, str) and (isinstance(value, ir.Constant) or name.isupper())
    if is_name and (fixed := _fixed(subject)):
        yield Answer(fixed, str(name), holds)


def _fixed(node: ir.Node) -> ir.Variable | str | None:
    """What gives the same value each time."""
    if isinstance(node, ir.Name):
        return node.variable if is_assigned_once(node) else None
    return node.name if isinstance(node, ir.Attribute) and is_fixed_member(node) else None
