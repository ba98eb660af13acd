"""A Code Quality report, which is GitLab's part of the Code Climate format."""

import json
from collections import Counter
from hashlib import sha256
from typing import TextIO

from flake8_interactions.cli.formats.repository import Repository, description
from flake8_interactions.findings import Finding, Severity
from flake8_interactions.rules.unchecked import UNCHECKED
from flake8_interactions.sources.project import Project

SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor"}
MAX_LINE_LENGTH = 1_000  # A bundle's line is as long as the file.


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    repository = Repository(project)
    seen: Counter[tuple[str, ...]] = Counter()
    issues = []
    for finding in findings:
        path, _, start, end = repository.place(finding.location)
        # GitLab compares fingerprints with those of the target branch, so no row or column goes into them.
        identity = path, finding.rule.code, _line_without_spaces(finding, project)
        seen[identity] += 1
        issues.append(
            {
                "type": "issue",
                "check_name": finding.rule.code,
                "description": f"{finding.rule.code} {description(finding)}",
                "categories": ["Compatibility"],
                "severity": SEVERITIES[finding.rule.severity],
                "fingerprint": sha256(json.dumps([*identity, seen[identity]]).encode()).hexdigest(),
                "location": {"path": path, "lines": {"begin": start.row, "end": end.row}},
            }
        )
    stream.write(json.dumps(issues, indent=2) + "\n")


def _line_without_spaces(finding: Finding, project: Project) -> str:
    if finding.rule == UNCHECKED:
        return ""
    location = finding.location
    line = project.document(location.path).page(location.cell).line(location.start.row, limit=MAX_LINE_LENGTH)
    return "".join(line.split())
