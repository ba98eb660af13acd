"""Sources in, findings out. The plugin, the command and the server all call `check`."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from flake8_interactions.findings import Applicability, Finding, Reason, UncheckableError
from flake8_interactions.rules.unchecked import UNCHECKED, unchecked
from flake8_interactions.settings import Settings
from flake8_interactions.sources.documents import holds_code
from flake8_interactions.sources.manifest_names import SCRIPT_OPENING, format_of
from flake8_interactions.sources.prefilter import has_legacy_name, mentions_api
from flake8_interactions.sources.project import Project, closure
from flake8_interactions.sources.reading import NotAFileError
from flake8_interactions.suppression import Suppressions

if TYPE_CHECKING:
    from flake8_interactions.running import Outcome

PROGRESS_STEP = 64


class Options(NamedTuple):
    settings: Callable[[str], Settings] = lambda _: Settings()  # For the file of this path.
    fixes: bool = False
    noqa: bool = True
    jobs: int = 1
    progress: Callable[[str], None] = lambda _: None


class Result(NamedTuple):
    findings: list[Finding]
    checked: list[str]
    using_api: set[str]
    skipped: list[str]  # Paths that are no regular files.
    manifests: Sequence[str] = ()  # The targets that are manifests or lockfiles. They are not among `checked`.


def check(project: Project, targets: list[str], options: Options) -> Result:
    """Report on the targets. The rest of the project is read as far as their values lead."""
    findings: list[Finding] = []
    sizes: dict[str, int] = {}
    checked: list[str] = []
    skipped, manifests, with_legacy_names = [], [], []
    for path in targets:
        if not holds_code(path):
            manifests.append(path)  # Read only if it turns out to govern code that calls the SDK.
            continue
        if not len(checked) % PROGRESS_STEP:
            options.progress(f"Reading files: {len(checked):,} of {len(targets):,}")
        try:
            data = project.searchable(path)
        except NotAFileError:
            skipped += [] if os.path.isdir(path) else [path]
            continue
        except UncheckableError as error:
            findings.append(unchecked(path, str(error)))
            data = b""
        checked.append(path)
        if mentions_api(data):
            sizes[path] = len(data)
        elif has_legacy_name(data):
            with_legacy_names.append(path)
    sizes |= _other_seeds(project, checked)
    sizes |= _manifest_seeds(project, manifests + [p for p in checked if p.endswith("setup.py")], checked, options)
    using_api: set[str] = set()
    if sizes:
        from flake8_interactions.parts import analyse
        from flake8_interactions.rules import all_rules
        from flake8_interactions.running import Task, merged_findings

        strict = [rule for rule in all_rules().values() if rule.strict]
        is_strict = any(settings.enables(rule) for settings in {*map(options.settings, checked)} for rule in strict)
        task = Task(set(checked), with_legacy_names, options.fixes, is_strict)
        outcomes = analyse(project, sizes, task, options.jobs, options.progress)
        findings += merged_findings(outcomes)
        using_api = {path for outcome in outcomes for path in outcome.using_api}
        findings += _version_findings(project, {*manifests, *checked}, outcomes, options)
    return Result(_visible(project, findings, options), checked, using_api & set(checked), skipped, manifests)


def _manifest_seeds(project: Project, manifests: list[str], targets: list[str], options: Options) -> dict[str, int]:
    """The files, not being checked, that mention the API and would get a manifest that is a finding."""
    outside = set(project.members).difference(targets) if manifests else ()
    if not outside or not any(b"genai" in project.search_text(path).lower() for path in manifests):
        return {}
    from flake8_interactions.sources.manifests.verdicts import may_fail

    named = set(manifests)
    return {
        path: size
        for path in sorted(outside)
        if (size := project.seed_size(path))
        and not options.settings(path).excludes(path)
        and may_fail(project, path, named)
    }


def _version_findings(project: Project, targets: set[str], outcomes: list[Outcome], options: Options) -> list[Finding]:
    calling = {path for outcome in outcomes for path in outcome.calling_sdk}
    if not (calling and _may_state_version(project, targets)):
        return []
    from flake8_interactions.rules.versions import version_findings

    reading = {path for outcome in outcomes for path in outcome.reading_output_text}
    findings = version_findings(project, targets, calling, reading, options.fixes)
    return [_explained(finding) if options.fixes and finding.rule != UNCHECKED else finding for finding in findings]


def _may_state_version(project: Project, paths: set[str]) -> bool:
    """Most Python files cannot. Reading the manifests around one would take about as long as checking it."""
    if any(not path.endswith(".py") or format_of(path) for path in paths):
        return True
    return any(SCRIPT_OPENING.encode() in project.search_text(path) for path in paths)


def _explained(finding: Finding) -> Finding:
    """A finding on a manifest, with the reason why `--fix` leaves it."""
    if finding.fix:
        return finding._replace(fix=finding.fix._replace(reason=Reason("a newer SDK may break other code")))
    return finding._replace(withheld=Reason("a package manager must make this change"))


def _other_seeds(project: Project, targets: list[str]) -> dict[str, int]:
    """The files, not being checked, that mention the API and can pass a value to one that is."""
    starts = [path for path in targets if holds_code(path)]
    if not project.members:  # flake8 hands over one file, so what it imports is all that can be known.
        project.members = closure(starts, project.imports)
        return {path: size for path in project.members if (size := project.seed_size(path))}
    outside = sorted(set(project.members).difference(targets)) if starts else []
    sizes = {path: size for path in outside if (size := project.seed_size(path))}
    return {path: sizes[path] for path in project.relatives(starts) if path in sizes} if sizes else {}


def _visible(project: Project, findings: list[Finding], options: Options) -> list[Finding]:
    """The findings that are selected and not suppressed. A fix goes unless all that it changes is among them."""
    merged: dict[object, Finding] = {}
    for finding in findings:
        if finding.rule == UNCHECKED:
            from flake8_interactions.sources.placement import at_fault

            finding = finding._replace(location=at_fault(project, finding.location))
        elif finding.fix and (why := project.remembered(_why_untouchable, finding.fix.path)):
            finding = finding.without_fix(why)
        elif finding.fix and not project.document(finding.fix.path).takes(finding.fix):
            finding = finding.without_fix("the rewrite would edit the template")
        elif finding.fix and finding.fix.idiom and not project.document(finding.fix.path).takes(finding.fix.idiom):
            finding = finding._replace(fix=finding.fix._replace(idiom=None))
        known = merged.setdefault(finding.order(), finding)
        if known.fix and (not finding.fix or finding.fix.applicability is Applicability.UNSAFE):
            merged[finding.order()] = finding
    shown, hidden_fixes = [], {}  # By identity first: many findings can share one large fix, which is slow to hash.
    suppressed = _suppressed(project) if options.noqa and merged else lambda _: False
    for finding in sorted(merged.values(), key=Finding.order):
        is_shown = options.settings(finding.location.path).enables(finding.rule) and not suppressed(finding)
        shown += [finding] * is_shown
        fix = finding.fix
        is_elsewhere = fix and fix.path != finding.location.path
        if not is_shown or (fix and is_elsewhere and suppressed(finding._replace(location=fix.edits[-1].location))):
            hidden_fixes[id(fix)] = fix
    hidden = set(hidden_fixes.values())
    offered = {key: fix for key, fix in {id(f.fix): f.fix for f in shown}.items() if fix and fix not in hidden}
    files = {(fix.parts, fix.path) for fix in offered.values() if fix.parts}
    kept = {key for key, fix in offered.items() if all((fix.parts, part.path) in files for part in fix.parts)}
    why = "it must change together with code that is suppressed, or is not being checked"
    return [finding if id(finding.fix) in kept else finding.without_fix(why) for finding in shown]


def _why_untouchable(project: Project, path: str) -> str | None:
    from flake8_interactions.fixes.generated import why_untouchable

    return why_untouchable(project.document(path))


def _suppressed(project: Project) -> Callable[[Finding], bool]:
    @cache
    def suppressions(path: str, cell: int | None) -> Suppressions:
        return Suppressions(project.document(path), cell)

    return lambda f: f.rule != UNCHECKED and suppressions(f.location.path, f.location.cell).cover(f)
