"""The edit that suppresses one finding."""

import re
from collections.abc import Iterator

from flake8_interactions.findings import Edit, Finding
from flake8_interactions.rules.unchecked import UNCHECKED
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.manifest_names import format_of
from flake8_interactions.sources.pages import Language, Page
from flake8_interactions.sources.project import Project
from flake8_interactions.suppression import ON_LINE, Suppressions
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.parsing import parse

# How far down the end of a long Python string, or of a continued line, is looked for.
MAX_ROWS = 40


def noqa_edit(finding: Finding, project: Project) -> Edit | None:
    """None where no comment can stand, as in JSON or within a template literal."""
    if finding.rule == UNCHECKED:
        return None
    document = project.document(finding.location.path)
    return next((edit for edit in _candidates(finding, document) if _suppresses(edit, finding, document)), None)


def _candidates(finding: Finding, document: Document) -> Iterator[Edit]:
    code, location = finding.rule.code, finding.location
    page, row = document.page(location.cell), location.start.row
    start = page.offset(location.start)
    snippets = [s for s in document.snippets if s.page is page and s.page_offset(0) <= start]
    if not snippets:
        manifest = format_of(document.path)
        # JSON has no comments, and a lockfile would lose them.
        if manifest and manifest.is_python and not manifest.is_lockfile:
            yield _on_row(page, row, "#", code)
    elif snippets[-1].language is Language.PYTHON:
        rows = range(row, min(row + MAX_ROWS, len(page.line_starts)) + 1)
        yield from (_on_row(page, later, "#", code) for later in rows)
    else:
        yield _on_row(page, row, "//", code)
        # The line may end in JSX text, in a template literal or past `</script>`.
        yield _insertion(page, page.offset(location.end), f" /* noqa: {code} */")


def _on_row(page: Page, row: int, opener: str, code: str) -> Edit:
    """Only a line's first noqa counts, so one that is there gets the code."""
    line, start = page.line(row), page.line_starts[row - 1]
    if (match := re.search(ON_LINE, line)) and match["codes"]:
        return _insertion(page, start + match.start("codes") + len(match["codes"].rstrip(", \t")), f", {code}")
    gap = "  " if opener == "#" else " "
    return Edit(page.location(start + len(line.rstrip()), start + len(line)), f"{gap}{opener} noqa: {code}")


def _insertion(page: Page, offset: int, text: str) -> Edit:
    return Edit(page.location(offset, offset), text)


def _suppresses(edit: Edit, finding: Finding, before: Document) -> bool:
    """The text must become a comment, and not a part of a string or of the page, and it must cover the finding."""
    cell, code = finding.location.cell, finding.rule.code
    page = before.page(cell)
    if page.line(edit.location.start.row).endswith("\\"):
        return False
    after = open_document(before.path, before.edited([edit]))
    is_comment = not before.snippets or _mentions(after, cell, code) > _mentions(before, cell, code)
    return is_comment and Suppressions(after, cell).cover(finding)


def _mentions(document: Document, cell: int | None, code: str) -> int:
    """How many comments name the code."""
    trees = (parse(snippet, Scope(None, None)).raw for snippet in document.snippets if snippet.page.cell == cell)
    return sum(code in comment.text() for tree in trees for comment in tree.find_all(kind="comment"))
