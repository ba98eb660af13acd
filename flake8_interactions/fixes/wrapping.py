"""Breaks a line that is too long as `ruff format` or Prettier would, in the ways that a fix makes necessary."""

from itertools import pairwise
from typing import NamedTuple

from flake8_interactions.fixes.spelling import Style
from flake8_interactions.syntax.parsing import Token

CLOSERS = {"(": ")", "[": "]", "{": "}"}
LITERALS = frozenset({"array", "dictionary", "list", "object", "set", "tuple"})
SCRIPT_LISTS = frozenset({"arguments", "formal_parameters"})
CALLS = SCRIPT_LISTS | {"argument_list"}
BRACKETED = LITERALS | CALLS | {"parenthesized_expression", "generator_expression", "list_comprehension"}
# What a line is broken at, the loosest first: each token, with the kind of syntax that it is a part of.
OPERATORS = (
    {("for", "for_in_clause"), ("if", "if_clause")},
    {("if", "conditional_expression"), ("else", "conditional_expression")},
    {("?", "ternary_expression"), (":", "ternary_expression")},
    {("or", "boolean_operator"), ("and", "boolean_operator")},
    {("||", "binary_expression"), ("??", "binary_expression")},
    {("&&", "binary_expression")},
)
HEADS = frozenset({"if_statement", "elif_clause", "while_statement", "return_statement", "for_statement"})
ASSIGNMENTS = frozenset({"assignment", "assignment_expression", "variable_declarator"})


class Wrapper(NamedTuple):
    code: str
    style: Style
    width: int

    def lines(self, tokens: list[Token], margin: str, tail: str = "", *, is_inside: bool = False) -> list[str]:
        """`tail` follows the tokens. With `is_inside`, they are all that a pair of brackets holds, or one element."""
        whole = margin + self._text(tokens) + tail
        if len(whole.expandtabs(len(self.style.indent) if self.style.indent != "\t" else 4)) <= self.width:
            return [whole]
        if is_inside and len(elements := _elements(tokens)) > 1:
            return [line for element in elements for line in self.lines(element, margin, ",", is_inside=True)]
        if branch := _branch_start(tokens):
            return self.lines(tokens[:branch], margin) + self.lines(tokens[branch:], margin + self.style.indent, tail)
        start = 0 if is_inside else _value_start(tokens)
        cuts = _cuts(tokens, start)
        ends_in_call = [token.owner for token in tokens if token.text != ":"][-1] == "argument_list"
        if cuts and (is_inside or (start and not (len(cuts) == 1 and ends_in_call))):
            split = self._at_python_operators if self.style.python else self._at_script_operators
            return split(tokens, start, cuts, margin, tail)
        return self._at_brackets(tokens, margin, tail) or [whole]

    def _at_python_operators(
        self, tokens: list[Token], start: int, cuts: list[int], margin: str, tail: str
    ) -> list[str]:
        if start:  # Outside brackets, a line can be broken only in new ones.
            end = len(tokens) - (tokens[-1].text == ":")
            body = self.lines(tokens[start:end], margin + self.style.indent, is_inside=True)
            return [f"{margin}{self._text(tokens[:start])} (", *body, f"{margin}){self._text(tokens[end:])}"]
        *parts, last = (tokens[first:end] for first, end in pairwise([0, *cuts, len(tokens)]))
        return [line for part in parts for line in self._operand(part, margin, "")] + self._operand(last, margin, tail)

    def _at_script_operators(
        self, tokens: list[Token], start: int, cuts: list[int], margin: str, tail: str
    ) -> list[str]:
        inner, is_choice = margin + self.style.indent, tokens[cuts[0]].text == "?"
        start = start or next(
            (at + 1 for at in _outer(tokens) if tokens[at].owner == "pair" and tokens[at].text == ":"), 0
        )
        is_compound = not is_choice or any(tokens[at].owner == "binary_expression" for at in _outer(tokens[: cuts[0]]))
        if start and is_compound and tokens[start - 1].text != "return":
            return [margin + self._text(tokens[:start]), *self.lines(tokens[start:], inner, tail, is_inside=True)]
        ends = [cut + (not is_choice) for cut in cuts]
        first, *parts, last = (tokens[first:end] for first, end in pairwise([0, *ends, len(tokens)]))
        rest = inner if is_choice or tail == "," else margin
        middle = [line for part in parts for line in self._operand(part, rest, "")]
        return [*self._operand(first, margin, ""), *middle, *self._operand(last, rest, tail)]

    def _operand(self, tokens: list[Token], margin: str, tail: str) -> list[str]:
        whole = margin + self._text(tokens) + tail
        return (len(whole) > self.width and self._at_brackets(tokens, margin, tail)) or [whole]

    def _at_brackets(self, tokens: list[Token], margin: str, tail: str) -> list[str] | None:
        """The last pair that leaves room for what stands before it."""
        for opening, closing in reversed(_pairs(tokens)):
            opening, closing = self._hugged(tokens, opening, closing, margin)
            head = margin + self._text(tokens[: opening + 1])
            if len(head) <= self.width:
                body = self._body(tokens[opening].owner, tokens[opening + 1 : closing], margin + self.style.indent)
                return [head, *body, *self._operand(tokens[closing:], margin, tail)]
        return None

    def _hugged(self, tokens: list[Token], opening: int, closing: int, margin: str) -> tuple[int, int]:
        """Prettier opens a call's last argument on the call's own line, if that is a literal."""
        last = _elements(tokens[opening + 1 : closing])[-1]
        start = closing - len(last)
        is_literal = tokens[opening].owner == "arguments" and last[0].owner in LITERALS
        is_alone = _pairs(last)[:1] == [(0, len(last) - 1)]
        fits = len(margin + self._text(tokens[: start + 1])) <= self.width
        return (start, closing - 1) if is_literal and is_alone and fits else (opening, closing)

    def _body(self, kind: str, tokens: list[Token], margin: str) -> list[str]:
        elements = _elements(tokens)
        if kind in LITERALS | SCRIPT_LISTS:
            return [line for element in elements for line in self.lines(element, margin, ",", is_inside=True)]
        return self.lines(tokens, margin, is_inside=True)

    def _text(self, tokens: list[Token]) -> str:
        return self.code[tokens[0].start : tokens[-1].end] if tokens else ""


def _outer(tokens: list[Token]) -> list[int]:
    """The positions of the tokens that are in no pair of brackets, and of those brackets."""
    found, depth = [], 0
    for position, token in enumerate(tokens):
        depth = max(0, depth - (token.text in CLOSERS.values()))
        found += [position] * (depth == 0)
        depth += token.text in CLOSERS
    return found


def _pairs(tokens: list[Token]) -> list[tuple[int, int]]:
    pairs = ((first, last) for first, last in pairwise(_outer(tokens)) if last > first + 1)
    return [(first, last) for first, last in pairs if tokens[first].owner in BRACKETED]


def _elements(tokens: list[Token]) -> list[list[Token]]:
    commas = [at for at in _outer(tokens) if tokens[at].text == "," and tokens[at].owner in LITERALS | CALLS]
    return [tokens[first + 1 : end] for first, end in pairwise([-1, *commas, len(tokens)]) if end > first + 1]


def _branch_start(tokens: list[Token]) -> int:
    """Where the statement of a script's `if (a) b;` starts, or 0."""
    outer = _outer(tokens)
    is_short_if = tokens[0].text == "if" and tokens[-1].text not in ("{", ":") and len(outer) > 3
    return outer[3] if is_short_if and tokens[1].owner == "parenthesized_expression" else 0


def _value_start(tokens: list[Token]) -> int:
    """Where a statement's expression starts, or 0."""
    for position in _outer(tokens):
        token = tokens[position]
        is_keyword = token.owner in HEADS and token.text in ("if", "elif", "while", "return", "in")
        if is_keyword or (token.text == "=" and token.owner in ASSIGNMENTS):
            return position + 1
    return 0


def _cuts(tokens: list[Token], start: int) -> list[int]:
    outer = [position for position in _outer(tokens) if position > start]
    found = ([at for at in outer if (tokens[at].text, tokens[at].owner) in level] for level in OPERATORS)
    return next(filter(None, found), [])
