"""From a snippet to its IR, around the parser's traps."""

import re

from ast_grep_py import SgRoot

from flake8_interactions import limits
from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.pages import Grammar, Snippet
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.lowering import Lowering

TAB_WIDTH = 8
# As the parser measures it: a form feed starts the count again, and a backslash carries it to the next line.
# In column 0, it makes the parser drop the decorator.
COMMENT_UNDER_DECORATOR = r"(@(?<=[ \t]@)[\w.]++(?:[( \t][^@\n]*)?\r?\n)#.*"
INDENT = r"[\n\f]((?:[ \t]++|\\\r?\n)++)"


def parse(snippet: Snippet, scope: Scope) -> ir.Program:
    """Lower the top level of a snippet, declaring its names in the scope."""
    lowering = _lowering(snippet, scope)
    root = tree_of(snippet).root()
    return ir.Program(root, lowering.each(root), snippet, scope)


def count_errors(snippet: Snippet) -> int:
    """Valid code sometimes has error nodes too, so only a rise in their number means anything."""
    return len(tree_of(snippet).root().find_all(kind="ERROR"))


def _lowering(snippet: Snippet, scope: Scope) -> Lowering:
    if snippet.language is Grammar.PYTHON:
        from flake8_interactions.syntax.python import PythonLowering

        return PythonLowering(scope)
    from flake8_interactions.syntax.typescript import TypeScriptLowering

    return TypeScriptLowering(scope)


def tree_of(snippet: Snippet) -> SgRoot:
    """The parser takes no lone CR for a newline, and no lone surrogate at all. Offsets survive each repair."""
    code = snippet.code
    if "\r" in code:
        code = re.sub(r"\r(?!\n)", "\n", code)
    if not code.isascii():
        code = code.encode(errors="replace").decode()
    _refuse_crowded_lines(code)
    if snippet.language is Grammar.PYTHON:
        _refuse_deep_indentation(code)
        code = re.sub(COMMENT_UNDER_DECORATOR, lambda found: found[1].ljust(len(found[0])), code)
    return SgRoot(code, snippet.language.value)


def _refuse_crowded_lines(code: str) -> None:
    limit = limits.PARENTHESES_ON_LINE
    if code.count("(") > limit and any(line.count("(") > limit for line in code.split("\n")):
        raise UncheckableError(f"one line has more than the limit of {limit:,} parentheses, as minified code does")


def _refuse_deep_indentation(code: str) -> None:
    """Half-typed code can keep the parser from closing levels, so what counts is how many widths there are."""
    widths = {indent.count(" ") + indent.count("\t") * TAB_WIDTH for indent in set(re.findall(INDENT, code))}
    if len(widths) > limits.INDENT_LEVELS:
        raise UncheckableError(f"it has more than the limit of {limits.INDENT_LEVELS} depths of indentation")
