"""Workflow commands, which GitHub Actions draws as annotations."""

from typing import TextIO

from flake8_interactions.cli.formats.repository import Repository, description
from flake8_interactions.cli.terminal import printable
from flake8_interactions.findings import Finding
from flake8_interactions.sources.project import Project

MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    repository = Repository(project)
    for finding in findings:
        rule, (path, _, start, end) = finding.rule, repository.place(finding.location)
        properties = {"title": f"{rule.code} ({rule.name})", "file": path, "line": start.row, "endLine": end.row}
        if start.row == end.row:  # GitHub takes columns only within one line.
            properties |= {"col": start.column, "endColumn": end.column}
        listed = ",".join(f"{name}={_escaped(value, PROPERTY_ESCAPES)}" for name, value in properties.items())
        # The log shows the message alone, so that repeats the place.
        message = f"{printable(path)}:{start.row}:{start.column}: {rule.code} {description(finding)}"
        stream.write(f"::{rule.severity.value} {listed}::{_escaped(message, MESSAGE_ESCAPES)}\n")


def _escaped(value: object, escapes: dict[int, str]) -> str:
    return printable(str(value).translate(escapes))
