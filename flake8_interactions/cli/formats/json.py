"""An array shaped like ruff's."""

import json
from typing import TextIO

from flake8_interactions.findings import Finding, Fix, Location, Reason
from flake8_interactions.manual import example
from flake8_interactions.sources.project import Project

RANGE_KEYS = ("cell", "location", "end_location")


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    # One finding a line: `indent` would switch off the encoder that is written in C.
    lines = ",\n".join(json.dumps(_finding(finding)) for finding in findings)
    stream.write(f"[\n{lines}\n]\n" if findings else "[]\n")


def _finding(finding: Finding) -> dict[str, object]:
    origin = finding.origin
    return {
        "code": finding.rule.code,
        "message": finding.message,
        "help": finding.rule.help,
        "severity": finding.rule.severity.value,
        "filename": finding.location.path,
        **_range(finding.location),
        "origin": origin
        and {"message": origin.description, "filename": origin.location.path, **_range(origin.location)},
        "fix": finding.fix and _fix(finding.fix, finding.location.path),
        "fix_reason": finding.fix_reason and _reason(finding.fix_reason),
        "example": finding.example and example(finding.example),
    }


def _fix(fix: Fix, path: str) -> dict[str, object]:
    """Readers apply `edits` to the finding's file, so those of another file have a key of their own."""
    edits = [{"content": edit.text, **_range(edit.location)} for edit in fix.edits]
    own, elsewhere = (edits, None) if fix.path == path else ([], {"filename": fix.path, "edits": edits})
    return {"applicability": fix.applicability.value, "message": fix.title, "edits": own, "elsewhere": elsewhere}


def _reason(reason: Reason) -> dict[str, object]:
    place = reason.location
    where = {"filename": place.path, **_range(place)} if place else dict.fromkeys(("filename", *RANGE_KEYS))
    return {"message": reason.text, **where}


def _range(location: Location) -> dict[str, object]:
    return {"cell": location.cell, "location": location.start._asdict(), "end_location": location.end._asdict()}
