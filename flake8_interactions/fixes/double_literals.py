"""New parts of a test double, made in the way that it makes its own, and wrapped as a formatter would."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flake8_interactions.fixes.lines import indentation
from flake8_interactions.fixes.patches import NoFixError, Patch
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dotted_name

CHANGES_A_TEST = "it changes what a test pretends that the service says"
# The classes that take any field, so that each can stand for a step too.
OPEN_CLASSES = re.compile(r"(?:^|\.)(?:\w*Mock|SimpleNamespace|Namespace)$")


class Code(NamedTuple):
    """Some text, or with parts what is between two brackets. Its later lines have no margin yet."""

    opening: str
    parts: Sequence["Code"] = ()
    closing: str = ""

    def flat(self) -> str:
        return self.opening + ", ".join(part.flat() for part in self.parts) + self.closing

    def laid_out(self, style: Style, margin: str, used: int) -> str:
        """On one line if it fits beside so many other characters, and else with each part on its own."""
        flat, inner = self.flat(), margin + style.indent
        if not self.parts or ("\n" not in flat and used + len(flat) <= style.width):
            return flat if re.search("`|\"\"\"|'''", flat) else re.sub(r"\n(?=.)", f"\n{margin}", flat)
        lines = "".join(f"{inner}{part.laid_out(style, inner, len(inner) + 1)},\n" for part in self.parts)
        return f"{self.opening.rstrip()}\n{lines}{margin}{self.closing.lstrip()}"


def code_of(node: ir.Node) -> Code:
    text = re.sub(r"\r\n?", "\n", node.text)
    return Code(text if re.search("`|\"\"\"|'''", text) else text.replace(f"\n{indentation(node)}", "\n"))


def listed(parts: Sequence[Code]) -> Code:
    return Code("[", parts, "]")


def record(style: Style, maker: str | None, **fields: Code | str) -> Code:
    """A string stands for a string literal."""
    opening, _, closing = (f"{maker}(\0)" if maker else style.record("\0")).partition("\0")
    parts = []
    for name, value in fields.items():
        code = Code(style.string(value)) if isinstance(value, str) else value
        parts.append(code._replace(opening=(f"{name}=" if maker else style.pair(name, "")) + code.opening))
    return Code(opening, parts, closing)


def maker_of(patch: Patch, near: ir.Node, models: Iterable[ir.Node | None]) -> str | None:
    """The class of the first model that is of use, or None for a dict or an object."""
    for model in models:
        if type(model) is ir.Record or not patch.style(near).python:
            return None
        callee = model.callee if isinstance(model, ir.Call) and model.program is near.program else None
        if callee and OPEN_CLASSES.search(dotted_name(callee) or callee.text):
            return callee.text
    raise NoFixError("the double is of a class that may not take new fields", near)
