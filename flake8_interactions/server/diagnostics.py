"""Findings as diagnostics, and their rules' pages as hovers."""

import os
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


def _fix_note(finding: Finding) -> str | None:
    reason = finding.fix_reason
    if reason is None:
        return None
    place = reason.location
    cell = f", cell {place.cell}" if place and place.cell else ""
    where = f" (`{os.path.basename(place.path)}`{cell}, line {place.start.row})" if place else ""
    return f"**{finding.rule.code}: {'The fix is unsafe' if finding.fix else 'No fix'}:** {reason.text}{where}.\n"


def hover(findings: list[Finding], positions: Positions) -> types.Hover | None:
    if not findings:
        return None
    reasons = dict.fromkeys(filter(None, map(_fix_note, findings)))
    pages = "\n---\n\n".join([*reasons, *map(page, dict.fromkeys(finding.rule for finding in findings))])
    return types.Hover(
        types.MarkupContent(types.MarkupKind.Markdown, pages), positions.location(findings[0].location).range
    )
