"""Applies fixes, in memory, until none is left."""

from collections import defaultdict
from typing import NamedTuple

from flake8_interactions import limits
from flake8_interactions.engine import Options, Result, check
from flake8_interactions.findings import Finding, Fix
from flake8_interactions.fixes.applying import UnfixableError, apply_fixes
from flake8_interactions.layout.changes import laid_out
from flake8_interactions.sources.project import Project


class Change(NamedTuple):
    before: bytes | str
    after: bytes | str
    findings: list[Finding]  # Those that it fixes.


class Fixed(NamedTuple):
    project: Project  # With the changes as its buffers.
    result: Result  # What is left.
    changes: dict[str, Change]
    refusals: dict[str, str]  # The files that are left alone, and why.


def fix(original: Project, targets: list[str], options: Options) -> Fixed:
    options = options._replace(fixes=True)
    project = original
    changes: dict[str, Change] = {}
    refusals: dict[str, str] = {}
    for round_number in range(limits.FIX_ROUNDS + 1):
        result = check(project, targets, options)
        fixable = defaultdict(list)
        for finding in result.findings:
            path = finding.fix.path if finding.fix else finding.location.path
            settings, idiom = options.settings(path), finding.fix and finding.fix.idiom
            if settings.applies(finding.fix) and path not in refusals:
                fixable[path].append(finding._replace(fix=idiom) if settings.applies(idiom) else finding)
        if not fixable or round_number == limits.FIX_ROUNDS:
            break
        for path, findings in fixable.items():
            try:
                changes[path] = _changed(project, path, findings, changes.get(path))
            except UnfixableError as error:
                refusals[path] = str(error)
                changes.pop(path, None)
        project = original.with_buffers(
            {**original.buffers, **{path: change.after for path, change in changes.items()}}
        )
    return Fixed(project, result, changes, refusals)


def _changed(project: Project, path: str, findings: list[Finding], earlier: Change | None) -> Change:
    document = project.document(path)
    fixes: list[Fix] = [finding.fix for finding in findings if finding.fix]
    after, applied = apply_fixes(document, fixes)
    after = laid_out(document, after)
    fixed = [finding for finding in findings if finding.fix in applied]
    return Change(
        earlier.before if earlier else document.content, after, earlier.findings + fixed if earlier else fixed
    )
