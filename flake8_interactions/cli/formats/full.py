"""Each finding with its code, a caret, where the value came from, the help and the fix."""

from collections.abc import Iterator
from typing import TextIO
from unicodedata import combining, east_asian_width

from flake8_interactions.cli.formats.concise import SEVERITY_STYLES, address
from flake8_interactions.cli.terminal import Painter, Style, printable, shown_path
from flake8_interactions.findings import Applicability, Edit, Finding, Fix, Location, Origin
from flake8_interactions.manual import example
from flake8_interactions.rules.unchecked import UNCHECKED
from flake8_interactions.sources.pages import LINE_END, Page
from flake8_interactions.sources.project import Project

CONTEXT_ROWS = 1
MAX_WIDTH = 160  # A longer line, as in a bundle, is cut down to the part around the finding.
TAB = "    "


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    report = Report(project, Painter(stream))
    for finding in findings:
        stream.write("\n".join(report.lines(finding)) + "\n\n")


class Report:
    """What several findings share, such as a fix, a helper or a worked example, is shown the first time."""

    def __init__(self, project: Project, paint: Painter) -> None:
        self.project, self.paint = project, paint
        self.shown: set[Fix | Edit | str] = set()

    def lines(self, finding: Finding) -> Iterator[str]:
        rule, location, paint = finding.rule, finding.location, self.paint
        margin = " " * len(str(location.start.row + CONTEXT_ROWS))
        heading = paint(f"{rule.code} {rule.severity.value}", SEVERITY_STYLES[rule.severity])
        yield f"{heading}: {paint(printable(finding.message), Style.BOLD)}"
        yield f"{margin}{paint('-->', Style.BLUE)} {address(location)}"
        if rule != UNCHECKED:
            yield from self._excerpt(finding, margin)
        yield f"{paint('help', Style.CYAN)}: {rule.help}"
        if finding.fix:
            yield from self._fix(finding.fix, location.path)
        if reason := finding.fix_reason:
            place = f" ({address(reason.location)})" if reason.location and reason.location != location else ""
            yield f"{paint('why unsafe' if finding.fix else 'no fix', Style.CYAN)}: {printable(reason.text)}{place}"
        if finding.example:
            yield from self._example(finding.example, rule.code)

    def _page(self, location: Location) -> Page:
        return self.project.document(location.path).page(location.cell)

    def _excerpt(self, finding: Finding, margin: str) -> Iterator[str]:
        start, end, page = finding.location.start, finding.location.end, self._page(finding.location)
        bar = self.paint(f"{margin} |", Style.BLUE)
        yield bar
        for row in range(max(1, start.row - CONTEXT_ROWS), min(len(page.line_starts), start.row + CONTEXT_ROWS) + 1):
            skipped = _skipped(start.column - 1) if row == start.row else 0
            line = page.line(row, skipped, MAX_WIDTH + 1)
            if line.strip() or row == start.row:
                yield f"{self.paint(f'{row:>{len(margin)}} |', Style.BLUE)} {_cut(line, skipped)}"
            if row == start.row:
                first, last = start.column - 1 - skipped, end.column - 1 - skipped if end.row == row else None
                carets = "^" * max(1, _width(line[first:last]))
                label = f" {_origin(finding.origin, finding.location)}" if finding.origin else ""
                indent = " " * (_width(line[:first]) + bool(skipped))
                yield f"{bar} {indent}{self.paint(carets + label, SEVERITY_STYLES[finding.rule.severity])}"
        yield bar

    def _fix(self, fix: Fix, path: str) -> Iterator[str]:
        label = self.paint("fix" if fix.applicability is Applicability.SAFE else "unsafe fix", Style.CYAN)
        place = f", in {shown_path(fix.path)}" if fix.path != path else ""
        yield f"{label}: {printable(fix.title)}{place}{' (shown above)' if fix in self.shown else ''}"
        edits = sorted((edit for edit in fix.edits if edit not in self.shown), key=Edit.order)
        self.shown.update((fix, *edits))
        hunks: list[list[Edit]] = []
        for edit in edits:
            last = hunks[-1][-1].location if hunks else None
            if last and (last.cell, last.end.row) == (edit.location.cell, edit.location.start.row):
                hunks[-1].append(edit)
            else:
                hunks.append([edit])
        for hunk in hunks:
            yield from self._hunk(hunk)

    def _hunk(self, edits: list[Edit]) -> Iterator[str]:
        first, last = edits[0].location, edits[-1].location
        page = self._page(first)
        skipped = _skipped(first.start.column - 1)
        start = page.line_starts[first.start.row - 1] + skipped
        end = page.offset(last.end) + len(page.line(last.end.row, last.end.column - 1, MAX_WIDTH))
        before, after = LINE_END.split(page.text[start:end]), LINE_END.split(page.edited(edits, start, end))
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
        while before and after and before[0] == after[0]:
            del before[0], after[0]
        for sign, lines, style in ("-", before, Style.RED), ("+", after, Style.GREEN):
            yield from (self.paint(f"  {sign} {_cut(line, skipped)}".rstrip(), style) for line in lines)

    def _example(self, name: str, code: str) -> Iterator[str]:
        label = self.paint("example", Style.CYAN)
        if name in self.shown:
            yield f"{label}: shown above, and by `flake8-interactions rule {code}`"
            return
        self.shown.add(name)
        yield f"{label}: a complete program to paste from"
        yield from (f"    {line}".rstrip() for line in example(name).splitlines())


def _origin(origin: Origin, here: Location) -> str:
    there = origin.location
    cell = f" of cell {there.cell}" if there.cell and there.cell != here.cell else ""
    file = f" of {shown_path(there.path)}" if there.path != here.path else ""
    return f"{origin.description} on line {there.start.row}{cell}{file}"


def _skipped(column: int) -> int:
    return column - MAX_WIDTH // 2 if column > MAX_WIDTH * 3 // 4 else 0


def _cut(line: str, skipped: int) -> str:
    return ("…" if skipped else "") + _visible(line[:MAX_WIDTH]) + ("…" if len(line) > MAX_WIDTH else "")


def _visible(text: str) -> str:
    return printable(text.replace("\t", TAB))


def _width(text: str) -> int:
    """In the columns of a terminal, where an emoji or a Chinese character takes two."""
    return sum(0 if combining(character) else 1 + (east_asian_width(character) in "WF") for character in _visible(text))
