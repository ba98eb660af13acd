"""Gathers the edits of one fix."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from flake8_interactions import schema
from flake8_interactions.findings import Applicability, Edit, Fix, Reason
from flake8_interactions.fixes.lines import follows_open_statement, indentation, is_definition, separated, starts_line
from flake8_interactions.fixes.spelling import Style, is_python
from flake8_interactions.flow.facts import grouped
from flake8_interactions.sources.pages import LINE_END
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, has_comment

P = ParamSpec("P")
T = TypeVar("T")

# What may stand beside an operator or before a dot without parentheses.
TIGHT = (ir.Name, ir.Constant, ir.Attribute, ir.Index, ir.Call, ir.Items, ir.Record, ir.Template, ir.Comprehension)
STRING_QUOTES = re.compile(r"""(?s)([a-zA-Z]*(?:\"\"\"|'''|["'`]))(.*?)(\"\"\"|'''|["'`])""")
MULTILINE_STRING = re.compile(r"`|\"\"\"|'''|\\[\r\n]")
INDENTED_LINE = re.compile(r"[\r\n][ \t]*(?=\S)")
ECHO = re.compile(r"\s*=\s*[}!:]")
UNKNOWN_SHAPE = "no rewrite is known for the way in which this is written"


class NoFixError(Exception):
    """This code cannot be rewritten with any confidence."""

    def __init__(self, why: str = UNKNOWN_SHAPE, at: ir.Node | None = None) -> None:
        self.reason = Reason(why, at.location if at else None)


class Patch:
    def __init__(self, title: str) -> None:
        self.title = title
        self.reason: Reason | None = None  # Why it is unsafe.
        self.needs_sdk = False
        self.is_divisible = False  # Its part in one file is right without the others.
        self._edits: dict[tuple[Edit, str], Edit] = {}  # Equal edits are one, unless they close different openings.
        self._package = schema.NODE_PACKAGE

    def doubt(self, condition: object = True, why: str = "the intent is a guess", at: ir.Node | None = None) -> None:
        """The result is probably right, but needs a look. The first reason is the one that the user is told."""
        if condition and not self.reason:
            self.reason = Reason(why, at.location if at else None)

    def style(self, node: ir.Node) -> Style:
        return node.program.once(_style_of).inside(node)

    def splice(self, near: ir.Node, start: int, end: int, text: str, *, opening: str = "") -> None:
        """Replace a range of the snippet that holds the node. No comment is ever deleted."""
        snippet = near.snippet
        require(not has_comment(near.program, start, end), "the rewrite would delete a comment", near)
        require("\n" not in text or snippet.margin is not None, "no line can be added to this piece of code", near)
        if snippet.code[start:end] != text:
            self.doubt(_is_shown_as_code(near), "an f-string with `=` shows the code itself", near)
            text = snippet.on_page(text)
            edit = Edit(snippet.location(start, end), separated(snippet.code, start, end, text))
            self._edits[edit, opening] = edit
            self._package = near.program.once(_style_of).package
            if text.startswith(("(", "[")) and not snippet.code.startswith(("(", "["), start) and not is_python(near):
                require(not follows_open_statement(near, start), "the line would continue the one above it", near)

    def replace(self, node: ir.Node, text: str) -> None:
        self.splice(node, node.start, node.end, text)

    def insert(self, near: ir.Node, offset: int, text: str) -> None:
        self.splice(near, offset, offset, text)

    def wrap(self, node: ir.Node, before: str, after: str) -> None:
        entry = node.parent
        if isinstance(entry, ir.Entry) and entry.key.start == node.start:  # {content}
            before = f"{entry.key.text}: {before}"
        self.insert(node, node.start, before)
        self.splice(node, node.end, node.end, after, opening=before)

    def wrap_last(self, node: ir.Node, key: str, pairs: tuple[str, ...], before: str = "", after: str = "") -> None:
        """Make the expression the last entry of a new record."""
        style = self.style(node)
        opening, closing = style.record_around(key, *pairs)
        if not style.python and node.text == key:
            opening = opening.removesuffix(f"{key}: ")
        if isinstance(node, ir.Record) and LINE_END.search(node.text) and not MULTILINE_STRING.search(node.text):
            margin = indentation(node)
            entries = (*(f"{pair}," for pair in pairs), style.pair(key, ""))
            opening, closing = "{" + "".join(f"\n{margin}{style.indent}{entry}" for entry in entries), f",\n{margin}}}"
            for line in INDENTED_LINE.finditer(node.text):
                self.insert(node, node.start + line.end(), style.indent)
        self.wrap(node, before + opening, closing + after)

    def keep_only(self, outer: ir.Node, inner: ir.Node, before: str = "", after: str = "") -> None:
        """Replace an expression by a part of it, which stays as it is for other edits."""
        self.splice(outer, outer.start, inner.start, before)
        self.splice(outer, inner.end, outer.end, after)

    def rename(self, token: ir.Node, name: str) -> None:
        """A word or a string. A shorthand `{a}` keeps its variable."""
        entry = token.parent
        if isinstance(entry, ir.Entry) and entry.key is token and entry.value and entry.value.start == token.start:
            self.insert(token, token.start, f"{name}: ")
        else:
            self.replace(token, renamed(token, name))

    def remove(self, node: ir.Node) -> None:
        """An entry with its comma, or a statement; and its line, if nothing else is on that."""
        code, start, end = node.snippet.code, node.start, node.end
        following = present(re.compile(r"[ \t]*[,;]?[ \t]*").match(code, end))
        line_start = start - len(indentation(node))
        line_end = LINE_END.match(code, following.end())
        if line_end and starts_line(node):
            self.splice(node, line_start, line_end.end(), "")
        elif following[0].strip() or starts_line(node):
            self.splice(node, start, following.end(), "")
        else:
            self.splice(node, len(code[:start].rstrip().removesuffix(",")), end, "")

    def fixes(self) -> dict[str, Fix]:
        """By path. Files are saved one at a time, so a change that must be made in several at once is unsafe."""
        by_path = grouped(sorted(self._edits.values(), key=Edit.order), lambda edit: edit.location.path)
        is_spread = len(by_path) > 1 and not self.is_divisible
        self.doubt(is_spread, "the change spans several files, which are saved one at a time")
        package = self._package if self.needs_sdk else None
        applicability = Applicability.UNSAFE if self.reason else Applicability.SAFE
        parts = tuple(edits[0].location for edits in by_path.values()) if is_spread else ()
        return {
            path: Fix(self.title, applicability, _merged(edits), package, parts, self.reason)
            for path, edits in by_path.items()
        }


def _is_shown_as_code(node: ir.Node) -> bool:
    parts = (child for parent, child in climb(node) if isinstance(parent, ir.Template))
    return any(ECHO.match(node.snippet.code, part.end) for part in parts)


def _merged(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Insertions at one point become one edit, but for a helper, which other fixes add too."""
    merged: list[Edit] = []
    for edit in edits:
        last = merged[-1].location if merged else None
        require(not (last and last.cell == edit.location.cell and edit.location.start < last.end))
        is_joined = merged and merged[-1].order() == edit.order() and not is_definition(merged[-1].text)
        merged.append(edit._replace(text=merged.pop().text + edit.text) if is_joined else edit)
    return tuple(merged)


def attempt(title: str, fill: Callable[[Patch], None]) -> dict[str, Fix] | Reason:
    """Each file's fix, or the reason with which `fill` raises NoFixError."""
    patch = Patch(title)
    try:
        fill(patch)
        return patch.fixes()
    except NoFixError as error:
        return error.reason


def fixing(title: str) -> Callable[[Callable[Concatenate[Patch, P], None]], Callable[P, Fix | Reason]]:
    """Turns a function that fills a patch, or raises NoFixError, into one that returns the fix of one file."""

    def decorate(fill: Callable[Concatenate[Patch, P], None]) -> Callable[P, Fix | Reason]:
        @wraps(fill)
        def build(*arguments: P.args, **keywords: P.kwargs) -> Fix | Reason:
            fixes = attempt(title, lambda patch: fill(patch, *arguments, **keywords))
            if isinstance(fixes, Reason):
                return fixes
            return fixes.popitem()[1] if len(fixes) == 1 else Reason("the change would span several files")

        return build

    return decorate


def require(condition: object, why: str = UNKNOWN_SHAPE, at: ir.Node | None = None) -> None:
    if not condition:
        raise NoFixError(why, at)


def present(value: T | None) -> T:
    if value is None:
        raise NoFixError
    return value


def expect(value: object, kind: type[T]) -> T:
    return present(value if isinstance(value, kind) else None)


def renamed(token: ir.Node, name: str) -> str:
    """The name, in the token's quotes if it has any."""
    quoted = STRING_QUOTES.fullmatch(token.text)
    return quoted[1] + name + quoted[3] if quoted else name


def is_tight(node: ir.Node) -> bool:
    return isinstance(node, TIGHT) or (isinstance(node, ir.Cast) and node.text.endswith("!"))


def _style_of(program: ir.Program) -> Style:
    return Style(program.source)
