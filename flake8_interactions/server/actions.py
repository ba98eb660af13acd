"""Code actions: a finding's fix, its noqa comment, and all safe fixes at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lsprotocol import types

from flake8_interactions.findings import Applicability, Edit, Finding, Fix
from flake8_interactions.fixes.applying import UnfixableError, apply_fixes
from flake8_interactions.server.diagnostics import diagnostic, touching
from flake8_interactions.server.noqa import noqa_edits
from flake8_interactions.server.positions import Positions
from flake8_interactions.server.workspace import Review
from flake8_interactions.settings import TOOL
from flake8_interactions.sources.placement import line_edits

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{TOOL}"


class Actions:
    def __init__(self, review: Review, positions: Positions, *, versioned: bool) -> None:
        self.review, self.positions, self.versioned = review, positions, versioned

    def quick_fixes(self, selection: types.Location) -> Iterator[types.CodeAction]:
        if not touching(self.review.findings, selection, self.positions):
            return  # Editors ask at each move of the cursor.
        selected = touching(self.review.findings_with_fixes, selection, self.positions)
        offers = (fix for finding in selected for fix in _offers(finding))
        for fix in filter(self._applies, dict.fromkeys(offers)):
            fixed = [finding for finding in selected if fix in _offers(finding)]
            is_safe = fix.applicability is Applicability.SAFE
            title = f"{fixed[0].rule.code}: {fix.title}{'' if is_safe else ' (unsafe)'}"
            yield self._quick_fix(title, fixed, fix.edits, is_preferred=is_safe)
        by_line = defaultdict(list)
        for finding in selected:
            by_line[finding.rule.code, finding.location.start.row].append(finding)
        for (code, row), findings in by_line.items():
            if edits := noqa_edits(findings, self.review.project)[0]:
                yield self._quick_fix(f"{code}: Add a noqa comment for line {row}", findings, edits)

    def fix_all(self) -> types.CodeAction | None:
        """The action without its edit, which takes several runs of the engine."""
        fixes = (finding.fix for finding in self.review.findings_with_fixes if finding.fix)
        if not any(fix.applicability is Applicability.SAFE for fix in fixes):
            return None
        return types.CodeAction(f"{TOOL}: Apply all safe fixes", kind=FIX_ALL, data=self.review.path)

    def fix_all_edit(self) -> types.WorkspaceEdit:
        project, fixed, path = self.review.project, self.review.fixed, self.review.path
        if fixed.content(path) == project.content(path):
            return types.WorkspaceEdit(changes={})
        pages = zip(project.document(path).pages, fixed.document(path).pages, strict=True)
        return self._workspace_edit([edit for before, after in pages for edit in line_edits(before, after.text)])

    def _applies(self, fix: Fix) -> bool:
        """What `--fix` would refuse is not offered."""
        try:
            apply_fixes(self.review.project.document(self.review.path), [fix])
        except UnfixableError:
            return False
        return True

    def _quick_fix(
        self, title: str, findings: list[Finding], edits: Iterable[Edit], *, is_preferred: bool = False
    ) -> types.CodeAction:
        return types.CodeAction(
            title,
            kind=QUICK_FIX,
            diagnostics=[diagnostic(finding, self.positions) for finding in findings],
            is_preferred=is_preferred,
            edit=self._workspace_edit(edits),
        )

    def _workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        """With versions, the editor refuses an action that was chosen for an older text."""
        changes = self.positions.text_edits(edits)
        if not self.versioned:
            return types.WorkspaceEdit(changes=changes)
        versions = {sheet.uri: sheet.version for sheet in self.positions.buffers[self.review.path].sheets.values()}
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions[uri]), text_edits)
                for uri, text_edits in changes.items()
            ]
        )


def _offers(finding: Finding) -> list[Fix]:
    """The exact form, then the idiom."""
    return [fix for fix in (finding.fix, finding.fix and finding.fix.idiom) if fix]


def is_asked_for(kind: str, context: types.CodeActionContext) -> bool:
    """Kinds form a hierarchy: `source.fixAll` asks for `source.fixAll.flake8-interactions` too."""
    return not context.only or any(f"{kind}.".startswith(asked + ".") for asked in context.only)
