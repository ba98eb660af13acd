"""Applies fixes to one file's text, and refuses a result that is worse than the original."""

import ast
import textwrap
import warnings
from bisect import bisect_left, insort

from flake8_interactions.findings import Edit, Fix, UncheckableError
from flake8_interactions.fixes.lines import is_definition
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.pages import Grammar, Snippet
from flake8_interactions.syntax.parsing import count_errors


class UnfixableError(Exception):
    """The text says why a file is left alone."""


def apply_fixes(document: Document, fixes: list[Fix]) -> tuple[bytes | str, set[Fix]]:
    """The new content, and the fixes that are in it. One that overlaps an earlier one is left for the next round."""
    edits: list[Edit] = []
    taken: set[Edit] = set()
    applied = set()
    for fix in dict.fromkeys(fixes):
        fresh = [edit for edit in fix.edits if edit not in taken]  # Several fixes may add the same helper.
        if not any(_collides(edit, edits) for edit in fresh):
            applied.add(fix)
            taken.update(fresh)
            for edit in fresh:
                insort(edits, edit, key=Edit.order)
    try:
        if edits and edits[0].location.cell is None and document.encoded(document.decoded.text) != document.content:
            raise UnfixableError("saving it in its encoding would change other bytes")
        content = document.edited(edits)
        snippets = open_document(document.path, content).snippets
    except (UnicodeError, UncheckableError) as error:
        raise UnfixableError(f"the fixed text cannot be saved ({error})") from error
    if len(snippets) != len(document.snippets) or any(map(_is_broken, document.snippets, snippets)):
        raise UnfixableError("the fixed code would not parse")
    return content, applied


def _collides(edit: Edit, edits: list[Edit]) -> bool:
    position = bisect_left(edits, edit.order(), key=Edit.order)
    here = edit.location
    for other in edits[max(0, position - 1) : position + 1]:
        there = other.location
        is_tied = edit.order() == other.order() and not (is_definition(edit.text) or is_definition(other.text))
        if here.cell == there.cell and (is_tied or (here.start < there.end and there.start < here.end)):
            return True
    return False


def _is_broken(before: Snippet, after: Snippet) -> bool:
    """Python has a parser to ask. A half-typed file, or another language, must at least have no new error."""
    if before.code == after.code:
        return False
    if after.language is Grammar.PYTHON:
        if _is_python(after):
            return False
        if _is_python(before):
            return True
    errors = count_errors(after)
    return errors > 0 and errors > count_errors(before)


def _is_python(snippet: Snippet) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(textwrap.dedent(snippet.code) if snippet.code[:1] in " \t" else snippet.code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
