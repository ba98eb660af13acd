"""How each language, and each file, writes the code that we suggest."""

import re
from functools import cached_property

from flake8_interactions import limits, schema
from flake8_interactions.sources.languages import language_of
from flake8_interactions.sources.pages import Grammar, Snippet
from flake8_interactions.syntax import ir

QUOTED_KEY = re.compile(r'"(\w+)":')


def is_python(node: ir.Node) -> bool:
    return node.snippet.language is Grammar.PYTHON


def is_typed(snippet: Snippet) -> bool:
    return snippet.language in (Grammar.TYPESCRIPT, Grammar.TSX)


def phrase(node: ir.Node, code: str) -> str:
    """Code for a message, given as Python would write it, in the language of the node's file."""
    if is_python(node):
        return code
    code = QUOTED_KEY.sub(r"\1:", code).replace("{", "{ ").replace("}", " }")
    return code.replace(" == ", " === ").replace("*", "...").replace("extend(", "push(...")


def example_for(node: ir.Node, stem: str) -> str:
    return f"{stem}.py" if is_python(node) else f"{stem}.mjs"


class Style:
    """A script's syntax, and a file's habits. `Style(snippet)` gives Python's for a snippet in Python."""

    python = False
    spread, or_else, either, negation, equal, unequal = "...", "??", "||", "!", "===", "!=="
    constant, unpack = "const ", "..."
    truth = "!!", ""  # What stands around a value to make a boolean of it.
    none = "undefined"
    block_end: tuple[str, ...] = ("}",)
    package, width = schema.NODE_PACKAGE, 80  # The SDK, and the length of a line by the usual formatter.
    gap = "\n"  # The empty lines around a definition.
    _usual_indent = "  "

    def __new__(cls, snippet: Snippet) -> "Style":
        return super().__new__(PythonStyle if snippet.language is Grammar.PYTHON else cls)

    def __init__(self, snippet: Snippet) -> None:
        self.language, self.typed = language_of(snippet), is_typed(snippet)
        self._sample = re.sub(r"\r\n?", "\n", snippet.code[: limits.STYLE_SAMPLE])

    @cached_property
    def quote(self) -> str:
        single, double = (len(re.findall(rf"[(\[{{=,:m] ?{mark}(?!{mark})", self._sample)) for mark in "'\"")
        return "'" if single > double else '"'

    @cached_property
    def indent(self) -> str:
        opened = re.search(r"(?m)^([ \t]*)[^\s#*/].*[:{]\n\1([ \t]+)\S", self._sample)
        return opened[2] if opened else self._usual_indent

    @cached_property
    def semicolon(self) -> str:
        return ";" if re.search(r"(?m);[ \t]*(?://.*)?$", self._sample) else ""

    @cached_property
    def padding(self) -> str:
        return "" if len(re.findall(r"[ (]\{\w", self._sample)) > len(re.findall(r"\{ \w", self._sample)) else " "

    def inside(self, node: ir.Node) -> "Style":
        return self

    def string(self, text: str) -> str:
        return f"{self.quote}{text}{self.quote}"

    def joined(self, first: str, *others: str) -> str:
        """A name of several words."""
        return first + "".join(map(str.capitalize, others))

    def loop(self, target: str, source: str) -> str:
        return f"for (const {target} of {source}) {{"

    def tag(self, text: str, may_widen: bool) -> str:
        """A `type`. TypeScript widens it to `string` where the object has no type to fit."""
        return self.string(text) + (" as const" if self.typed and may_widen else "")

    def field(self, owner: str, name: str, *, is_key: bool) -> str:
        return f"{owner}[{self.string(name)}]" if is_key and self.language.has_dicts else f"{owner}.{name}"

    def choice(self, test: str, then: str, otherwise: str) -> str:
        return f"{test} ? {then} : {otherwise}"

    def skip_if(self, test: str, margin: str) -> str:
        return f"if ({test}) continue{self.semicolon}"

    def pair(self, key: str, value: str) -> str:
        return f"{self.string(key) if self.language.has_dicts else key}: {value}"

    def record(self, *pairs: str) -> str:
        return f"{{{self.padding}{', '.join(pairs)}{self.padding}}}"

    def record_around(self, last_key: str, *pairs: str) -> tuple[str, str]:
        """The text before and after the value of a record's last entry."""
        before, _, after = self.record(*pairs, self.pair(last_key, "\0")).partition("\0")
        return before, after

    def typed_only(self, code: str) -> str:
        """What a template has in `«…»` is for TypeScript alone."""
        return re.sub("[«»]" if self.typed else r"\t«type.*»\n|(?s:«.*?»)", "", code)

    def restyled(self, code: str) -> str:
        """A template with double quotes, tabs and semicolons, in this file's manner."""
        code = re.sub(r'(?<!")"(?!")', self.quote, code).replace("\t", self.indent)
        return code.replace(";\n", f"{self.semicolon}\n")


class PythonStyle(Style):
    python = True
    spread, or_else, either, negation, equal, unequal = "*", "or", "or", "not ", "==", "!="
    constant = semicolon = padding = ""
    truth, unpack = ("bool(", ")"), "**"
    none, block_end = "None", ()
    package, width = schema.PYTHON_PACKAGE, 88
    gap = "\n\n"
    _usual_indent = "    "

    def inside(self, node: ir.Node) -> Style:
        """Before Python 3.12, a string inside an f-string needs the other quote."""
        template = node.enclosing(ir.Template)
        if template is None:
            return self
        style = Style(node.snippet)
        style.quote = "'" if template.text.endswith('"') else '"'
        return style

    def joined(self, first: str, *others: str) -> str:
        return "_".join((first, *others))

    def loop(self, target: str, source: str) -> str:
        return f"for {target} in {source}:"

    def choice(self, test: str, then: str, otherwise: str) -> str:
        return f"{then} if {test} else {otherwise}"

    def skip_if(self, test: str, margin: str) -> str:
        return f"if {test}:\n{margin}{self.indent}continue"
