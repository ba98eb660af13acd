"""Programs that serve several providers ask which one they have more than once, and get the same answer each time.

So code under `if provider == "openai"` never sees what was made under `if provider == "gemini"`, though the values of
both reach it. Other conditions may change between two tests, and say nothing here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_interactions.flow.activations import Place
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, position_in

OURS = "gemini|google|interactions"
OTHERS = "openai|anthropic|claude|mistral|ollama|vllm|cohere|groq|bedrock|openrouter"
FLAG = re.compile(rf"(?:use[sd]?|using|is|with|enable)_?(?:{OURS}|{OTHERS})\w*")
CHOICE = re.compile(rf"provider|backend|vendor|{OURS}|{OTHERS}")
LOOKBACK = 20  # Statements, in which an early return is looked for.


class Answer(NamedTuple):
    """`subject == value` is known to be `holds`. A flag's value is the empty string."""

    subject: str
    value: str
    holds: bool

    def contradicts(self, other: "Answer") -> bool:
        if self.subject != other.subject:
            return False
        return self.holds != other.holds if self.value == other.value else self.holds and other.holds


def are_for_different_providers(use: Place, request: Place) -> bool:
    """Whether some code runs only for another provider than the one that a request to the API is made for."""
    if not use.activation.context.module.has_providers:
        return False
    here = _answers(use)
    there = _answers(request) if here else []
    is_for_another = any(a.holds and a not in there and re.fullmatch(OTHERS, a.value) for a in here)
    return (is_for_another and bool(there)) or any(a.contradicts(b) for a in here for b in there)


def _answers(place: Place) -> list[Answer]:
    return [answer for caller in place.stack() for answer in _remembered_at(caller)]


def _remembered_at(place: Place) -> list[Answer]:
    known = place.activation.context.module.answers
    if place.node not in known:
        known[place.node] = [*_answers_at(place.node)]
    return known[place.node]


def _answers_at(node: ir.Node) -> Iterator[Answer]:
    for parent, child in climb(node):
        if isinstance(parent, ir.If) and child is not parent.test:
            yield from _implied(parent.test, child is parent.then)
        elif isinstance(parent, ir.Logical) and child is parent.right:
            yield from _implied(parent.left, parent.operator is ir.Operator.AND)
        elif isinstance(parent, ir.Switch) and isinstance(child, ir.Case) and isinstance(child.pattern, ir.Equals):
            is_shared = parent.falls_through and any(not case.body.children for case in parent.cases)
            yield from () if is_shared else _equality(parent.subject, child.pattern.value, holds=True)
        elif isinstance(parent, ir.Block):
            position = position_in(parent, child)
            for earlier in parent.items[max(0, position - LOOKBACK) : position]:
                if isinstance(earlier, ir.If) and not earlier.otherwise and _always_exits(earlier.then):
                    yield from _implied(earlier.test, holds=False)


def _always_exits(body: ir.Node) -> bool:
    return isinstance(body.items[-1] if isinstance(body, ir.Block) and body.items else body, ir.Exit)


def _implied(test: ir.Node, holds: bool) -> Iterator[Answer]:
    test = bare(test)
    if isinstance(test, ir.Not):
        yield from _implied(test.value, not holds)
    elif isinstance(test, ir.Logical) and holds == (test.operator is ir.Operator.AND):
        yield from _implied(test.left, holds)
        yield from _implied(test.right, holds)
    elif isinstance(test, ir.Comparison) and test.operator in (ir.Operator.EQUAL, ir.Operator.UNEQUAL):
        yield from _equality(test.left, test.right, holds == (test.operator is ir.Operator.EQUAL))
    elif isinstance(test, (ir.Name, ir.Attribute)) and FLAG.fullmatch(name := test.name.lower().lstrip("_")):
        yield Answer(name, "", holds)


def _equality(subject: ir.Node, value: ir.Node, holds: bool) -> Iterator[Answer]:
    """`provider == "gemini"` or `self.provider is Provider.GEMINI`."""
    name = value.value if isinstance(value, ir.Constant) else value.name if isinstance(value, ir.Attribute) else None
    if isinstance(subject, (ir.Name, ir.Attribute)) and isinstance(name, str):
        answer = Answer(subject.name.lower().lstrip("_"), name.lower(), holds)
        if CHOICE.fullmatch(answer.value) or answer.subject.endswith(("provider", "backend", "vendor")):
            yield answer
