"""Findings as diagnostics, and their rules' pages as hovers."""

from collections.abc import Iterable

from lsprotocol import types

from flake8_interactions.findings import Finding, Severity
from flake8_interactions.manual import page
from flake8_interactions.server.positions import Positions
from flake8_interactions.settings import TOOL

SEVERITIES = {Severity.ERROR: types.DiagnosticSeverity.Error, Severity.WARNING: types.DiagnosticSeverity.Warning}


def diagnostic(finding: Finding, positions: Positions) -> types.Diagnostic:
    origin = finding.origin
    related = origin and types.DiagnosticRelatedInformation(
        positions.location(origin.location), f"The value was {origin.description}"
    )
    return types.Diagnostic(
        positions.location(finding.location).range,
        finding.message,
        severity=SEVERITIES[finding.rule.severity],
        code=finding.rule.code,
        source=TOOL,
        related_information=[related] if related else None,
    )


def touching(findings: Iterable[Finding], selection: types.Location, positions: Positions) -> list[Finding]:
    def touches(place: types.Location) -> bool:
        overlaps = place.range.start <= selection.range.end and selection.range.start <= place.range.end
        return overlaps and place.uri == selection.uri

    return [finding for finding in findings if touches(positions.location(finding.location))]


def hover(findings: list[Finding], positions: Positions) -> types.Hover | None:
    if not findings:
        return None
    pages = "\n---\n\n".join(map(page, dict.fromkeys(finding.rule for finding in findings)))
    return types.Hover(
        types.MarkupContent(types.MarkupKind.Markdown, pages), positions.location(findings[0].location).range
    )
