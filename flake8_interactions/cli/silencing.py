"""`--add-noqa`: the comments that an editor offers one by one, all at once and in memory."""

from itertools import groupby

from flake8_interactions.engine import Result
from flake8_interactions.findings import Applicability, Fix
from flake8_interactions.fixer import Change, Fixed
from flake8_interactions.fixes.applying import UnfixableError, apply_fixes
from flake8_interactions.server.noqa import noqa_edits
from flake8_interactions.sources.project import Project


def silence(project: Project, result: Result) -> Fixed:
    changes, refusals = {}, {}
    for path, findings in groupby(result.findings, lambda finding: finding.location.path):
        edits, covered = noqa_edits([*findings], project)
        if edits:
            document = project.document(path)
            try:
                after, _ = apply_fixes(document, [Fix("Add noqa comments", Applicability.SAFE, tuple(edits))])
                changes[path] = Change(document.content, after, covered)
            except UnfixableError as error:
                refusals[path] = str(error)
    silenced = {finding.order() for change in changes.values() for finding in change.findings}
    left = result._replace(findings=[finding for finding in result.findings if finding.order() not in silenced])
    buffers = {**project.buffers, **{path: change.after for path, change in changes.items()}}
    return Fixed(project.with_buffers(buffers), left, changes, refusals)
