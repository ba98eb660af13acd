"""What a condition comes to, given what some of its parts do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.callees import functions_named, results_of
from flake8_interactions.flow.questions.structure import ends_with
from flake8_interactions.flow.values import Key, Shape, Value, objects, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, function_of, only_value, position_in

Given = Callable[[ir.Node], bool | None]
NEGATIONS = (ir.Operator.UNEQUAL, ir.Operator.NOT_IN)
STRING_TESTS = {"startswith": str.startswith, "endswith": str.endswith, "includes": str.__contains__}
CONSTANTS = {"True": True, "true": True, "1": True, ";": True, "False": False, "false": False}  # `for (;;)`


class Supposed(NamedTuple):
    """Wherever such a value may be, suppose that it is there and that it is this string."""

    facts: Facts
    is_it: Callable[[Value], bool]
    text: str

    def is_at(self, node: ir.Node) -> bool:
        return any(map(self.is_it, self.facts.ask.values(node)))

    def passes(self, test: ir.Node) -> bool | None:
        match test:
            case ir.Comparison(operator=ir.Operator.EQUAL | ir.Operator.UNEQUAL | ir.Operator.IN | ir.Operator.NOT_IN):
                is_member = test.operator in (ir.Operator.IN, ir.Operator.NOT_IN)
                found = self._compared(test.left, test.right, "includes" if is_member else "")
                return None if found is None else found != (test.operator in NEGATIONS)
            case ir.Call(callee=ir.Attribute(name=name, receiver=receiver), arguments=[argument]):
                is_test = name.lower() in STRING_TESTS or name == "has"
                return self._compared(argument, receiver, name.lower()) if is_test else None
        return None

    def _compared(self, part: ir.Node, whole: ir.Node, method: str) -> bool | None:
        """The string may be either: searched for other strings, or looked for among them."""
        if method in STRING_TESTS and self.is_at(whole) and (names := self._strings_in(part)):
            return any(STRING_TESTS[method](self.text, name) for name in names)
        return self.text in names if self.is_at(part) and (names := self._strings_in(whole)) else None

    def _strings_in(self, node: ir.Node) -> list[str]:
        """The string, or those of a collection. None of them if some are not known."""
        values = self.facts.ask.values(node)
        keys = [name for table in objects(values, Shape.RECORD) for name in table.names()]
        members = [value for value in values if value not in objects(values, Shape.RECORD, Shape.LIST)]
        members += [value for listed in objects(values, Shape.LIST) for value in listed.stored(Key.ELEMENT)]
        return keys + strings(members) if len(strings(members)) == len(members) else []


def truth(facts: Facts, test: ir.Node, given: Given, inside: tuple[ir.Node, ...] = ()) -> bool | None:
    """None if it may go either way. It looks through variables, and through helpers that only return a test."""
    test = bare(test)
    if test in inside:
        return None
    if (known := given(test)) is not None:
        return known
    facts.ask.count(1)
    if isinstance(test, ir.Logical) and test.operator in (ir.Operator.AND, ir.Operator.OR):
        decisive = test.operator is ir.Operator.OR
        truths = {truth(facts, side, given, inside) for side in (test.left, test.right)}
        return decisive if decisive in truths else None if None in truths else not decisive
    if isinstance(test, ir.Not):
        return None if (opposite := truth(facts, test.value, given, inside)) is None else not opposite
    meaning = _meaning(facts, test)
    return truth(facts, meaning, given, (*inside, test)) if meaning else CONSTANTS.get(test.text)


def _meaning(facts: Facts, node: ir.Node) -> ir.Node | None:
    if isinstance(node, ir.Call):
        results = [result for function in functions_named(facts, node.callee) for result in results_of(function)]
        return results[0] if len(results) == 1 else None
    return node.value if isinstance(node, ir.Await) else only_value(node)


def settled_by(test: ir.Node, holds: bool) -> Iterator[tuple[ir.Node, bool]]:
    """The parts of a test that come to a known truth if it comes to this one."""
    test = bare(test)
    if isinstance(test, ir.Not):
        yield from settled_by(test.value, not holds)
    elif isinstance(test, ir.Logical) and holds == (test.operator is ir.Operator.AND):
        yield from settled_by(test.left, holds)
        yield from settled_by(test.right, holds)
    else:
        yield test, holds


def conditions(node: ir.Node) -> Iterator[tuple[ir.Node, bool]]:
    """The tests of its function that decide whether the node runs, each with what it must come to."""
    for parent, child in climb(node, function_of(node)):
        if isinstance(parent, ir.If) and child is not parent.test:
            yield parent.test, child is parent.then
        for earlier in parent.items[: position_in(parent, child)] if isinstance(parent, ir.Block) else ():
            if isinstance(earlier, ir.If) and ends_with(earlier.then, ir.Exit):
                yield earlier.test, False
