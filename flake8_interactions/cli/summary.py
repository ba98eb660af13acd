"""What a run found, in a few lines."""

import re
from collections import Counter
from collections.abc import Container

from flake8_interactions.cli.terminal import counted
from flake8_interactions.engine import Options, Result
from flake8_interactions.findings import Applicability, Finding, Severity, Symptom


def summary(result: Result, skipped: Counter[str], refused: Container[str]) -> list[str]:
    """`refused` has the files that `--fix` has just had to leave alone."""
    findings, checked, using = result.findings, counted(len(result.checked), "file"), len(result.using_api)
    if findings:
        severities = Counter(finding.rule.severity for finding in findings)
        counts = " and ".join(
            counted(severities[severity], severity.value) for severity in Severity if severities[severity]
        )
        lines = [
            f"Found {counts} {_where(result)}.",
            *_fixable([f for f in findings if f.location.path not in refused]),
        ]
    elif not result.checked:
        manifests = counted(len(result.manifests), "manifest")
        lines = [f"No SDK version to raise in {manifests}." if result.manifests else "No file was checked."]
    elif using:
        users = counted(using, "file uses", "files use")
        lines = [f"{users} the Interactions API, and {'is' if using == 1 else 'are'} clean ({checked} checked)."]
    else:
        lines = [f"No use of the Interactions API in {checked}."]
    skipped = +(skipped + Counter({"special file or broken link": len(result.skipped)}))
    if skipped:
        kinds = [counted(number, kind, re.sub("file|folder|link", r"\g<0>s", kind)) for kind, number in skipped.items()]
        lines.append(f"Skipped {', '.join(kinds)}.")
    return lines


def _where(result: Result) -> str:
    """Manifests are counted apart from the files of code, and only where they have findings."""
    paths = {finding.location.path for finding in result.findings}
    manifests = paths.intersection(result.manifests)
    in_files = f"in {counted(len(paths - manifests), 'file')}, of {len(result.checked):,} checked"
    in_manifests = f"in {counted(len(manifests), 'manifest')}"
    return ", and ".join(place for place, found in ((in_files, paths - manifests), (in_manifests, manifests)) if found)


def _fixable(findings: list[Finding]) -> list[str]:
    fixes = Counter(finding.fix.applicability for finding in findings if finding.fix)
    safe, unsafe = fixes[Applicability.SAFE], fixes[Applicability.UNSAFE]
    if safe:
        return [
            f"{safe:,} can be fixed with --fix" + (f", and {unsafe:,} more with --unsafe-fixes." if unsafe else ".")
        ]
    return [f"{unsafe:,} can be fixed with --fix --unsafe-fixes."] if unsafe else []


def statistics(findings: list[Finding], options: Options, as_json: bool) -> str:
    """With ruff's marks and keys for what `--fix` would fix under these settings."""
    fixable = Counter(f.rule for f in findings if f.fix and options.settings(f.fix.path).applies(f.fix))
    counts = Counter(finding.rule for finding in findings).most_common()
    groups = {symptom: [(rule, count) for rule, count in counts if rule.symptom is symptom] for symptom in Symptom}
    if as_json:
        import json

        rows = [
            {"code": r.code, "name": r.name, "symptom": s.value, "count": n}
            | {"fixable": fixable[r] == n, "fixable_count": fixable[r]}
            for s, group in groups.items()
            for r, n in group
        ]
        return json.dumps(rows, indent=2) + "\n"
    lines = []
    for symptom, group in groups.items():
        if group:
            lines.append(f"{symptom.value}: {sum(count for _, count in group):,}\n")
            lines += [f"{n:>7,}  {rule.code}  {_mark(fixable[rule], n)} {rule.summary}\n" for rule, n in group]
    return "".join(lines) + ("[*] all, or [-] some, can be fixed with --fix\n" if fixable else "")


def _mark(fixable: int, count: int) -> str:
    return "[*]" if fixable == count else "[-]" if fixable else "[ ]"
