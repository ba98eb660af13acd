"""Lays out a script's statements as Prettier would. Prettier itself cannot be run: its settings may be code.

Only white space, last commas and needless parentheses change. A statement with syntax that has no layout
here, such as a comment or JSX, stays as it is.
"""

import re
from itertools import pairwise

from flake8_interactions.fixes.spelling import Style
from flake8_interactions.layout.groups import (
    HARD,
    SOFT,
    SPACE,
    Group,
    Hanging,
    IfBroken,
    Indented,
    Printer,
    Text,
    group,
    must_break,
    opened,
)
from flake8_interactions.sources.pages import Snippet
from flake8_interactions.syntax.pieces import Piece, statements_on

RECORDS = ("object", "object_pattern", "object_type", "named_imports")
LISTS = ("array", "array_pattern", "formal_parameters", "type_arguments")
FUNCTIONS = ("arrow_function", "function_expression")
LINKS = ("member_expression", "subscript_expression", "call_expression", "non_null_expression")
ASSIGNMENTS = ("variable_declarator", "assignment_expression", "augmented_assignment_expression", "pair")
CLAUSES = ("if_statement", "for_in_statement", "while_statement")
# An arrow with such a body, as a last argument, starts on the line of its call.
HUGGED_BODIES = ("statement_block", "array", "parenthesized_expression", "call_expression", "ternary_expression")
OPENED = ("await_expression", "as_expression", "binary_expression")  # In parentheses before a dot.
# A lone import, parameter or type argument of this form stays beside its brackets.
LONE = {"named_imports": r"[\w ]+", "formal_parameters": r"(?s)(?:\w+: )?\{.*", "type_arguments": r"(?s)[\w.]+|\{.*"}
COMPLEX_ARGUMENTS = re.compile(r"=>|\b(?:function|await|as)\b|\s[-+*/?|&<>=]+\s")
# A value that has no good place for a break goes on the next line as a whole.
UNBREAKABLE = re.compile(r"""(?:await |!)?(?:["'].*["']|\w+(?:\??\.\w+|\((?:\w{0,20}|["'][^"']{0,18}["'])\))+)""")
TEST = re.compile(r"(?:it|test|describe)(?:\.\w+)?")


class NoLayoutError(Exception):
    pass


def formatted(snippet: Snippet, rows: set[int], width: int, commas: str) -> str:
    """With the statements on these rows laid out. Rows count from 0. `commas` is the setting `trailingComma`."""
    code, style, position = snippet.code, Style(snippet), 0
    pieces: list[str] = []
    for statement in sorted(statements_on(snippet, rows) if rows else (), key=lambda piece: piece.start):
        margin = code[code.rfind("\n", 0, statement.start) + 1 : statement.start]
        is_ignored = code.endswith(f"-ignore\n{margin}", 0, statement.start)
        if margin.strip() or statement.start < position or is_ignored:
            continue
        try:
            text = Printer(width, style.indent).printed(Layout(code, style, statement, commas).of(statement), margin)
        except (NoLayoutError, RecursionError):
            continue
        if text != code[statement.start : statement.end]:
            pieces += code[position : statement.start], text
            position = statement.end
    return "".join(pieces) + code[position:]


class Layout:
    def __init__(self, code: str, style: Style, statement: Piece, commas: str) -> None:
        self._code, self._style, self._statement = code, style, statement
        self._known: dict[tuple[int, str], Text] = {}  # A last argument is laid out in three ways, at each level.
        self._commas = {"none": "", "es5": "]}"}.get(commas, "]})")  # The brackets that get one in front.

    def of(self, piece: Piece, holder: str = "") -> Text:
        """`holder` is the kind of its parent."""
        if (id(piece), holder) not in self._known:
            self._known[id(piece), holder] = self._of(piece, holder)
        return self._known[id(piece), holder]

    def _of(self, piece: Piece, holder: str) -> Text:
        kind, parts = piece.kind, piece.parts
        if kind in ("comment", "ERROR") or kind.startswith("jsx_") or any(part.kind == "comment" for part in parts):
            raise NoLayoutError
        match kind:
            case _ if not parts:
                return self._as_it_is(piece)
            case _ if kind in RECORDS or kind in LISTS:
                return self._collection(piece, is_broken=self._is_kept_open(piece))
            case _ if kind in ASSIGNMENTS and len(parts) > 2 and parts[-1].kind != "type_annotation":
                return self._assignment(piece)
            case _ if kind in CLAUSES and parts[-1].kind not in ("statement_block", "else_clause"):
                return group(self._row(parts[:-1], kind), Indented([SPACE, self.of(parts[-1])]))
            case "arguments":
                return self._arguments(piece)
            case "call_expression":
                return self._chain(piece)
            case "arrow_function":
                return self._arrow(piece)
            case "binary_expression":
                first, *others = self._operands(piece)
                is_level = holder in (*ASSIGNMENTS, "return_statement", "arrow_function") or _ends_in_literal(piece)
                return group(first, others if is_level else Indented(others))
            case "ternary_expression" if "ternary_expression" not in (part.kind for part in parts):
                test, _, then, _, otherwise = (self.of(part, kind) for part in parts)
                return group(test, Indented([SPACE, "? ", Indented(then), SPACE, ": ", Indented(otherwise)]))
            case "parenthesized_expression" if holder in CLAUSES or (holder in LINKS and _bare(piece).kind in OPENED):
                return group("(", Indented([SOFT, self._operands(_bare(piece))]), SOFT, ")")
            case "return_statement" if parts[1:] and _bare(parts[1]).kind == "binary_expression":
                value = group(IfBroken("("), Indented([SOFT, self.of(_bare(parts[1]), kind)]), SOFT, IfBroken(")"))
                return ["return ", value, *map(self.of, parts[2:])]
        return self._row(parts, kind)

    def _text(self, piece: Piece) -> str:
        return self._code[piece.start : piece.end]

    def _as_it_is(self, piece: Piece) -> Text:
        """A body keeps its lines, and moves with its closing brace."""
        first, *others = self._text(piece).split("\n")
        margin = others[-1].removesuffix("}") if others else ""
        if margin.strip() or not all(line.startswith(margin) for line in others if line):
            raise NoLayoutError
        return [first, *(part for line in others for part in (HARD, line.removeprefix(margin)))]

    def _row(self, parts: list[Piece], holder: str) -> list[Text]:
        """With a space wherever there is one. A result's type breaks only after the parameters have."""
        row: list[Text] = []
        for before, part in pairwise([parts[0], *parts]):
            gap, text = self._code[before.end : part.start] * (holder not in LINKS), self.of(part, holder)
            if "\n" in gap:
                raise NoLayoutError
            if before.kind == "formal_parameters" and part.kind == "type_annotation" and isinstance(row[-1], Group):
                row[-1] = group(*row[-1].forms, text)
            else:
                row += gap[:1], text
        return row

    def _is_kept_open(self, piece: Piece) -> bool:
        items = _items(piece)
        if piece.kind == "array":
            is_table = all(item.kind == items[0].kind and len(_items(item)) > 1 for item in items)
            return len(items) > 1 and items[0].kind in ("object", "array") and is_table
        if piece.kind == "object_pattern":
            return any(item.kind == "pair_pattern" and item.parts[-1].kind == piece.kind for item in items)
        return piece.kind in ("object", "object_type") and re.match(r"\{ *\n", self._text(piece)) is not None

    def _collection(self, piece: Piece, *, is_broken: bool = False) -> Text:
        kind, opening, closing, items = piece.kind, piece.parts[0].kind, piece.parts[-1].kind, _items(piece)
        padding = self._style.padding * (kind in RECORDS and bool(items))
        if any(one.kind in "[," and other.kind == "," for one, other in pairwise(piece.parts)):  # [, a]
            raise NoLayoutError
        if not items or (len(items) == 1 and kind in LONE and re.fullmatch(LONE[kind], self._text(items[0]))):
            return [opening, padding, *map(self.of, items), padding, closing]
        mark, edge = ";" if kind == "object_type" else ",", SPACE if padding else SOFT
        body: list[Text] = [edge, self.of(items[0], kind)]
        for before, item in pairwise(items):
            has_gap = self._code.count("\n", before.end, item.start) > 1
            body += mark, [HARD, HARD] if has_gap else SPACE, self.of(item, kind)
        is_rest = self._text(items[-1]).startswith("...") and kind not in ("arguments", "array", "object")
        last = self._style.semicolon if mark == ";" else self._last_mark(closing) * (not is_rest)
        return group(opening, Indented([*body, IfBroken(last)]), edge, closing, is_broken=is_broken)

    def _last_mark(self, closing: str) -> str:
        return "," * (closing in self._commas)

    def _arguments(self, piece: Piece) -> Text:
        """A last argument that is a literal or a function is opened on the call's own line, if that fits."""
        items = _items(piece)
        inner = [given for item in items if item.kind == "call_expression" for given in _items(item.parts[-1])]
        is_composed = sum(item.kind in FUNCTIONS for item in items) > 1 or any(item.kind in FUNCTIONS for item in inner)
        if len(items) > 1 and is_composed:
            return self._collection(piece, is_broken=True)
        if len(items) == 2 and _has_block(items[0]) and "\n" not in self._text(items[1]) and items[1].kind != "object":
            return ["(", self.of(items[0]), ", ", self.of(items[1]), ")"]  # setTimeout(() => {...}, 0)
        if not items or not _is_hugged(items[-1]) or (len(items) > 1 and items[-2].kind == items[-1].kind):
            return self._collection(piece)
        *others, last = items
        head: list[Text] = ["(", *([self.of(item, piece.kind), ", "] for item in others)]
        apart = self._collection(piece, is_broken=True)
        hugged = opened(self._arrow(last, is_last=True) if last.kind == "arrow_function" else self.of(last))
        return apart if must_break(head) else Group(([head, self.of(last), ")"], [head, hugged, ")"], apart), False)

    def _arrow(self, piece: Piece, *, is_last: bool = False) -> Text:
        head, body = self._row(piece.parts[:-1], piece.kind), piece.parts[-1]
        if _bare(body).kind in ("statement_block", "object", "array"):
            value = opened(self.of(_bare(body))) if is_last else self.of(_bare(body))
            return [head, " ", value if body is _bare(body) else ["(", value, ")"]]
        value = self.of(body, piece.kind)
        if _bare(body).kind == "ternary_expression" and not self._text(_bare(body)).startswith("{"):
            value = [IfBroken("", "("), self.of(_bare(body)), IfBroken("", ")")]
        closing: Text = [IfBroken(self._last_mark(")")), SOFT] if is_last else ""
        return group(head, Indented([SPACE, value]), closing)

    def _assignment(self, piece: Piece) -> Text:
        left, value = self._row(piece.parts[:-1], piece.kind), piece.parts[-1]
        right, first = self.of(value, piece.kind), value.parts[0] if value.kind == "ternary_expression" else value
        has_short_key = piece.kind == "pair" and len(self._text(piece.parts[0])) <= len(self._style.indent) + 2
        is_whole = not has_short_key and UNBREAKABLE.fullmatch(self._text(value))
        if is_whole or (first.kind == "binary_expression" and not _ends_in_literal(first)):
            return [left, group(Indented([SPACE, right]))]
        is_fixed = has_short_key or value.kind in ("template_string", "number", "true", "false")
        return [left, " ", right] if is_fixed else [left, Hanging(right)]

    def _operands(self, piece: Piece) -> list[Text]:
        """A run of one operator is broken at all of its places, or at none."""
        if piece.kind != "binary_expression" or len(piece.parts) != 3:
            return [self._row(piece.parts, "") if piece.kind == "binary_expression" else self.of(piece)]
        left, operator, right = piece.parts
        is_run = left.kind == piece.kind and left.parts[1].kind == operator.kind
        last: Text = [" ", operator.kind, " " if _ends_in_literal(piece) else SPACE, group(*self._operands(right))]
        return [*(self._operands(left) if is_run else [group(*self._operands(left))]), last]

    def _chain(self, call: Piece) -> Text:
        """`a.b().c().d()` is kept in one piece, or gets a line for each call."""
        if TEST.fullmatch(self._text(call.parts[0])) and len(given := _items(call.parts[-1])) == 2:
            return [self.of(call.parts[0]), "(", self.of(given[0]), ", ", self.of(given[1]), ")"]
        root, links = call, list[Piece]()
        while root.kind in LINKS:
            root, links = root.parts[0], [root, *links]
        if self._text(root) in ("await", "import") or root.kind == "number":  # `await (a)` is no call.
            raise NoLayoutError
        lines: list[list[Text]] = [[self.of(root, links[0].kind)]]
        is_called = False
        for link, following in pairwise([*links, root]):
            is_method = len(lines) == 1 and following.kind == "call_expression"
            if link.kind == "member_expression" and (is_called or is_method):
                lines, is_called = [*lines, []], False
            is_called |= link.kind == "call_expression"
            lines[-1].append(self._row(link.parts[1:], link.kind))
        count, name = len(lines), self._text(root)
        is_short = len(name) <= len(self._style.indent) and root.start == self._statement.start
        if is_merged := len(lines[0]) == 1 and not root.parts and (name == "this" or name[0].isupper() or is_short):
            lines[:2] = [[*lines[:2]]]
        if count <= 2 + is_merged:
            return group(*lines)
        calls = [self._text(link.parts[-1]) for link in links if link.kind == "call_expression"]
        expanded: Text = [lines[0], Indented([[HARD, line] for line in lines[1:]])]
        is_complex = len(calls) > 2 and any(map(COMPLEX_ARGUMENTS.search, calls))
        return expanded if is_complex or must_break([*lines[:-1]]) else Group(([*lines], expanded), False)


def _items(piece: Piece) -> list[Piece]:
    return [part for part in piece.parts[1:-1] if part.kind not in (",", ";")]


def _bare(piece: Piece) -> Piece:
    return piece.parts[1] if piece.kind == "parenthesized_expression" and len(piece.parts) == 3 else piece


def _has_block(argument: Piece) -> bool:
    return argument.kind in FUNCTIONS and argument.parts[-1].kind == "statement_block"


def _ends_in_literal(binary: Piece) -> bool:
    operator, right = binary.parts[-2:]
    return operator.kind in ("&&", "||", "??") and right.kind in ("object", "array") and bool(_items(right))


def _is_hugged(argument: Piece) -> bool:
    if argument.kind == "arrow_function":
        return argument.parts[-1].kind in HUGGED_BODIES
    return argument.kind == "function_expression" or (argument.kind in ("object", "array") and bool(_items(argument)))
