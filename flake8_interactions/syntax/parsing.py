"""From a snippet to its IR, around the parser's traps."""

import re

from ast_grep_py import SgRoot

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.pages import Language, Snippet
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.lowering import Lowering
from flake8_interactions.syntax.scopes import Scope

# Twice what CPython accepts. The parser aborts the whole process at 511.
MAX_INDENT_LEVELS = 200
TAB_WIDTH = 8


def parse(snippet: Snippet, scope: Scope) -> ir.Program:
    """Lower the top level of a snippet, declaring its names in the scope."""
    lowering = _lowering(snippet, scope)
    root = _tree(snippet).root()
    return ir.Program(root, lowering.each(root), snippet, scope)


def count_errors(snippet: Snippet) -> int:
    """Valid code sometimes has error nodes too, so only a rise in their number means anything."""
    return len(_tree(snippet).root().find_all(kind="ERROR"))


def _lowering(snippet: Snippet, scope: Scope) -> Lowering:
    if snippet.language is Language.PYTHON:
        from flake8_interactions.syntax.python import PythonLowering

        return PythonLowering(scope)
    from flake8_interactions.syntax.typescript import TypeScriptLowering

    return TypeScriptLowering(scope)


def _tree(snippet: Snippet) -> SgRoot:
    """The parser takes no lone CR for a newline, and no lone surrogate at all. Offsets survive both repairs."""
    code = snippet.code
    if "\r" in code:
        code = re.sub(r"\r(?!\n)", "\n", code)
    if not code.isascii():
        code = code.encode(errors="replace").decode()
    if snippet.language is Language.PYTHON:
        _refuse_deep_indentation(code)
    return SgRoot(code, snippet.language.value)


def _refuse_deep_indentation(code: str) -> None:
    """Half-typed code can keep the parser from closing levels, so what counts is how many widths there are."""
    if " " * MAX_INDENT_LEVELS not in code and "\t" not in code:
        return
    widths = {len(indent) + indent.count("\t") * (TAB_WIDTH - 1) for indent in set(re.findall(r"\n([ \t]+)", code))}
    if len(widths) > MAX_INDENT_LEVELS:
        raise UncheckableError(f"it has more than the limit of {MAX_INDENT_LEVELS} depths of indentation")
