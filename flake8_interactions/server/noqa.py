"""The edits that suppress findings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flake8_interactions import limits
from flake8_interactions.findings import Edit, Finding, UncheckableError
from flake8_interactions.rules.unchecked import UNCHECKED
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.manifest_names import format_of
from flake8_interactions.sources.pages import Grammar, Page
from flake8_interactions.sources.project import Project
from flake8_interactions.suppression import Suppressions, on_line
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.parsing import parse


class Spot(NamedTuple):
    """Where a comment might stand: at the end of a row, or else at an offset within it."""

    cell: int | None
    row: int
    opener: str
    offset: int | None = None


def noqa_edits(findings: list[Finding], project: Project) -> tuple[list[Edit], list[Finding]]:
    """For findings of one file: the edits, and the findings that they cover. No comment can stand in JSON, say.

    Each round tries the next spot of every line that is left, so the file is parsed a few times and not once a finding.
    """
    by_line = defaultdict(list)
    for finding in findings:
        if finding.rule != UNCHECKED:
            by_line[finding.location.cell, finding.location.start.row].append(finding)
    if not by_line:
        return [], []
    document = project.document(findings[0].location.path)
    waiting = [(group, _spots(group[0], document)) for group in by_line.values()]
    settled: dict[Spot, list[Finding]] = defaultdict(list)
    while tried := [(group, spots, spot) for group, spots in waiting if (spot := next(spots, None))]:
        trial = defaultdict(list, {spot: [*group] for spot, group in settled.items()})
        for group, _, spot in tried:
            trial[spot] += group
        working = _working(trial, document)
        for group, _, spot in tried:
            if spot in working:
                settled[spot] += group
        waiting = [(group, spots) for group, spots, spot in tried if spot not in working]
    return _edits(settled, document), [finding for group in settled.values() for finding in group]


def _spots(finding: Finding, document: Document) -> Iterator[Spot]:
    location = finding.location
    page, cell, row = document.page(location.cell), location.cell, location.start.row
    if not document.snippets:
        # A file that is included, whatever its name, is either pip's or an import map.
        manifest = format_of(document.path)
        opener = manifest.value.comment if manifest else None if page.text.lstrip().startswith("{") else "#"
        spots = [Spot(cell, row, opener)] if opener else []
    elif (snippet := document.snippet_at(location)) and snippet.language is Grammar.PYTHON:
        spots = [Spot(cell, later, "#") for later in range(row, min(row + limits.NOQA_ROWS, len(page.line_starts)) + 1)]
    else:  # The line may end in JSX text, in a template literal or past `</script>`.
        spots = [Spot(cell, row, "//"), Spot(cell, location.end.row, "/*", page.offset(location.end))]
    return (spot for spot in spots if spot.offset or not page.line(spot.row).endswith("\\"))


def _edits(spots: dict[Spot, list[Finding]], document: Document) -> list[Edit]:
    return [_edit(document.page(spot.cell), spot, {f.rule.code for f in group}) for spot, group in spots.items()]


def _edit(page: Page, spot: Spot, codes: Iterable[str]) -> Edit:
    """Only a line's first noqa counts, so one that is there gets the codes."""
    listed, line, start = ", ".join(sorted(codes)), page.line(spot.row), page.line_starts[spot.row - 1]
    if spot.offset:
        return Edit(page.location(spot.offset, spot.offset), f" /* noqa: {listed} */")
    if (match := re.search(on_line(spot.opener == "#"), line)) and match["codes"]:
        end = start + match.start("codes") + len(match["codes"].rstrip(", \t"))
        return Edit(page.location(end, end), f", {listed}")
    gap = "  " if spot.opener == "#" else " "
    return Edit(page.location(start + len(line.rstrip()), start + len(line)), f"{gap}{spot.opener} noqa: {listed}")


def _working(spots: dict[Spot, list[Finding]], before: Document) -> set[Spot]:
    """The text must become a comment, and not a part of a string or of the page, and it must cover the findings."""
    try:
        after = open_document(before.path, before.edited(_edits(spots, before)))
        comments = _noqa_rows(after)
    except (UncheckableError, UnicodeError):
        return set()
    suppressions = {cell: Suppressions(after, cell) for cell in {spot.cell for spot in spots}}
    return {
        spot
        for spot, group in spots.items()
        if (not before.snippets or (spot.cell, spot.row) in comments) and all(map(suppressions[spot.cell].cover, group))
    }


def _noqa_rows(document: Document) -> set[tuple[int | None, int]]:
    """The rows on which a comment is a noqa with codes."""
    return {
        (snippet.page.cell, snippet.location(start, start).start.row)
        for snippet in document.snippets
        for comment in parse(snippet, Scope(None, None)).raw.find_all(kind="comment")
        for code in re.finditer(on_line(False), comment.text())
        if code["codes"]
        for start in [comment.range().start.index + code.start()]
    }
