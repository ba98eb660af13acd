"""How each language, and each file, writes the code that we suggest."""

import re

from flake8_interactions.sources.pages import Language
from flake8_interactions.syntax import ir

QUOTED_KEY = re.compile(r'"(\w+)":')


def is_python(node: ir.Node) -> bool:
    return node.snippet.language is Language.PYTHON


def is_typed(node: ir.Node) -> bool:
    return node.snippet.language in (Language.TYPESCRIPT, Language.TSX)


def phrase(node: ir.Node, code: str) -> str:
    """Code for a message, given as Python would write it, in the language of the node's file."""
    if is_python(node):
        return code
    code = QUOTED_KEY.sub(r"\1:", code).replace("{", "{ ").replace("}", " }")
    return code.replace(" == ", " === ").replace("*", "...").replace("extend(", "push(...")


def example_for(node: ir.Node, stem: str) -> str:
    return f"{stem}.py" if is_python(node) else f"{stem}.mjs"
