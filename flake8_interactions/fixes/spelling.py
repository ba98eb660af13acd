"""How each language, and each file, writes the code that we suggest."""

import re
from copy import copy
from functools import cached_property

from flake8_interactions import limits
from flake8_interactions.sources.languages import language_of
from flake8_interactions.sources.pages import Grammar, Snippet
from flake8_interactions.syntax import ir

QUOTED_KEY = re.compile(r'"(\w+)":')


def is_python(node: ir.Node) -> bool:
    return node.snippet.language is Grammar.PYTHON


def phrase(node: ir.Node, code: str) -> str:
    """Code for a message, given as Python would write it, in the language of the node's file."""
    if is_python(node):
        return code
    code = QUOTED_KEY.sub(r"\1:", code).replace("{", "{ ").replace("}", " }")
    return code.replace(" == ", " === ").replace("*", "...").replace("extend(", "push(...")


def example_for(node: ir.Node, stem: str) -> str:
    return f"{stem}.py" if is_python(node) else f"{stem}.mjs"


class Style:
    """A file's language and habits."""

    def __init__(self, snippet: Snippet) -> None:
        self.language = language_of(snippet)
        self.python = snippet.language is Grammar.PYTHON
        self.typed = snippet.language in (Grammar.TYPESCRIPT, Grammar.TSX)
        self._sample = re.sub(r"\r\n?", "\n", snippet.code[: limits.STYLE_SAMPLE])
        self.spread = "*" if self.python else "..."
        self.or_else = "or" if self.python else "??"

    @cached_property
    def quote(self) -> str:
        single, double = (len(re.findall(rf"[(\[{{=,:m] ?{mark}(?!{mark})", self._sample)) for mark in "'\"")
        return "'" if single > double else '"'

    @cached_property
    def indent(self) -> str:
        opened = re.search(r"(?m)^([ \t]*)[^\s#*/].*[:{]\n\1([ \t]+)\S", self._sample)
        return opened[2] if opened else "    " if self.python else "  "

    @cached_property
    def semicolon(self) -> str:
        return "" if self.python or not re.search(r"(?m);[ \t]*(?://.*)?$", self._sample) else ";"

    @cached_property
    def _padding(self) -> str:
        return (
            ""
            if self.python or len(re.findall(r"[^$]\{\w", self._sample)) > len(re.findall(r"\{ \w", self._sample))
            else " "
        )

    def inside(self, node: ir.Node) -> "Style":
        """Before Python 3.12, a string inside an f-string needs the other quote."""
        template = node.enclosing(ir.Template) if self.python else None
        if template is None:
            return self
        style = copy(self)
        style.quote = "'" if template.text.endswith('"') else '"'
        return style

    def string(self, text: str) -> str:
        return f"{self.quote}{text}{self.quote}"

    def tag(self, text: str, may_widen: bool) -> str:
        """A `type`. TypeScript widens it to `string` where the object has no type to fit."""
        return self.string(text) + (" as const" if self.typed and may_widen else "")

    def pair(self, key: str, value: str) -> str:
        return f"{self.string(key) if self.python else key}: {value}"

    def record(self, *pairs: str) -> str:
        return f"{{{self._padding}{', '.join(pairs)}{self._padding}}}"

    def record_around(self, last_key: str, *pairs: str) -> tuple[str, str]:
        """The text before and after the value of a record's last entry."""
        before, _, after = self.record(*pairs, self.pair(last_key, "\0")).partition("\0")
        return before, after

    def restyled(self, code: str) -> str:
        """A template with double quotes, tabs and semicolons, in this file's manner."""
        code = re.sub(r'(?<!")"(?!")', self.quote, code).replace("\t", self.indent)
        return code if self.python or self.semicolon else code.replace(";\n", "\n")
