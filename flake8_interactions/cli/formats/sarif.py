"""A SARIF 2.1.0 log, with each rule's page and each finding's fix."""

import json
import os
from typing import TextIO
from urllib.parse import quote

from flake8_interactions import __version__
from flake8_interactions.cli.formats.repository import Repository, description
from flake8_interactions.cli.terminal import printable
from flake8_interactions.findings import Applicability, Edit, Finding, Fix, Location, Rule
from flake8_interactions.manual import page
from flake8_interactions.rules import all_rules
from flake8_interactions.settings import TOOL
from flake8_interactions.sources.project import Project

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def write(findings: list[Finding], project: Project, stream: TextIO) -> None:
    repository = Repository(project)
    run = {
        "tool": {"driver": {"name": TOOL, "version": __version__, "rules": [*map(_rule, all_rules().values())]}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(finding, repository) for finding in findings],
    }
    stream.write(json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n")


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.code,
        "name": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": f"{rule.summary}. {rule.help}"},
        "help": {"text": rule.help, "markdown": page(rule)},
        "defaultConfiguration": {"level": rule.severity.value, "enabled": not rule.strict},
    }


def _result(finding: Finding, repository: Repository) -> dict[str, object]:
    result: dict[str, object] = {
        "ruleId": finding.rule.code,
        "ruleIndex": [*all_rules()].index(finding.rule.code),
        "level": finding.rule.severity.value,
        "message": _message(description(finding)),
        "locations": [_location(repository.place(finding.location))],
    }
    if origin := finding.origin:
        message = _message(f"The value was {origin.description}")
        result["relatedLocations"] = [{**_location(repository.place(origin.location)), "message": message}]
    if finding.fix:
        result["fixes"] = [_fix(finding.fix, repository)]
    return result


def _fix(fix: Fix, repository: Repository) -> dict[str, object]:
    edits = repository.placement.file_edits(sorted(fix.edits, key=Edit.order))
    replacements = [{"deletedRegion": _region(edit.location), "insertedContent": {"text": edit.text}} for edit in edits]
    artifact = _artifact(repository.place(edits[0].location))
    return {
        "description": _message(printable(fix.title) + " (unsafe)" * (fix.applicability is Applicability.UNSAFE)),
        "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}],
        "properties": {"applicability": fix.applicability.value},
    }


def _message(text: str) -> dict[str, str]:
    """To SARIF, braces mark a placeholder and `[text](target)` is a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", r"\](")}


def _location(location: Location) -> dict[str, object]:
    return {"physicalLocation": {"artifactLocation": _artifact(location), "region": _region(location)}}


def _artifact(location: Location) -> dict[str, str]:
    uri = quote(os.fsencode(location.path))
    if not os.path.isabs(location.path):
        return {"uri": uri, "uriBaseId": "%SRCROOT%"}
    # On Windows, another drive or a network share.
    return {"uri": f"file:{uri}" if uri.startswith("//") else f"file:///{uri.replace('%3A', ':', 1)}"}


def _region(location: Location) -> dict[str, int]:
    start, end = location.start, location.end
    return {"startLine": start.row, "startColumn": start.column, "endLine": end.row, "endColumn": end.column}
