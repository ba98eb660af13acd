"""One line for each finding."""

from typing import TextIO

from flake8_interactions.cli.terminal import Painter, Style, printable, shown_path
from flake8_interactions.findings import Finding, Location, Severity
from flake8_interactions.sources.project import Project

SEVERITY_STYLES = {Severity.ERROR: Style.RED, Severity.WARNING: Style.YELLOW}


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    paint = Painter(stream)
    for finding in findings:
        code = paint(finding.rule.code, SEVERITY_STYLES[finding.rule.severity])
        stream.write(f"{paint(address(finding.location), Style.BOLD)}: {code} {printable(finding.message)}\n")


def address(location: Location) -> str:
    cell = f":cell {location.cell}" if location.cell else ""
    return f"{shown_path(location.path)}{cell}:{location.start.row}:{location.start.column}"
