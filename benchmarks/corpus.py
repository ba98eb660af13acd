"""Scores the engine, the ast-grep pack and --fix on published packages, against model-labelled findings.

Run it as `python -m benchmarks.corpus`. It exits with 1 if unrelated code gets a finding, if --fix changes a file
that had none, or if the exhaustive run finds something else.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.fetching import fetch
from flake8_interactions import engine
from flake8_interactions.cli.pack import PACK
from flake8_interactions.cli.targets import find_targets
from flake8_interactions.findings import Finding, Fix
from flake8_interactions.settings import Configuration
from flake8_interactions.sources.prefilter import mentions_api
from flake8_interactions.sources.project import Project

DATA = Path(__file__).with_suffix("")
TOOLS = Path(sys.executable).parent
CHECK = (str(TOOLS / "flake8-interactions"), "check", "--output-format", "json")
SCAN = (str(TOOLS / "ast-grep"), "scan", "--json=compact", "--config", str(PACK / "sgconfig.yml"))
GROUPS = {"applications": {"application"}, "libraries": {"library"}, "all": {"application", "library"}}
LOOK_ALIKE = "look-alike"
STANDARD_LIBRARY = "standard-library"
# Installed packages and caches lie in the standard library's folder too.
NOT_COPIED = shutil.ignore_patterns("site-packages", "dist-packages", "__pycache__", "*.so", "*.a")
MANIFEST_CODES = ("GIA502", "GIA503")


class Package(NamedTuple):
    spec: str
    kind: str
    paths: Sequence[str] = (".",)
    large: bool = False
    needs_prefilter: bool = False  # Without it, a run does not end in useful time.


class Place(NamedTuple):
    package: str
    file: str
    line: int
    code: str

    def __str__(self) -> str:
        return f"{self.package} {self.file}:{self.line} {self.code}"


class Measurement(NamedTuple):
    package: Package
    found: dict[str, Counter[Place]]  # By tool.
    errors: Counter[Place]  # Those in code, so not in manifests.
    errors_after_fix: Counter[Place]
    changed_without_finding: list[str]
    is_exhaustive_same: bool | None  # None where it was not run.


def read_packages() -> list[Package]:
    listed = tomllib.loads((DATA / "packages.toml").read_text(encoding="utf-8"))["packages"]
    return [*(Package(**entry) for entry in listed), Package(STANDARD_LIBRARY, LOOK_ALIKE, large=True)]


def read_labels() -> Counter[Place]:
    with (DATA / "expected.csv").open(encoding="utf-8", newline="") as file:
        return Counter(Place(r["package"], r["file"], int(r["line"]), r["code"]) for r in csv.DictReader(file))


@contextmanager
def copy_of(source: Path) -> Iterator[Path]:
    """A copy outside this repository, whose ignore files and settings would otherwise apply."""
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(shutil.copytree(source, Path(scratch, "package"), symlinks=True, ignore=NOT_COPIED)).resolve()


def output_of(command: Sequence[str], package: Package, folder: Path) -> str:
    run = subprocess.run([*command, *package.paths], cwd=folder, capture_output=True, encoding="utf-8")
    if run.returncode not in (0, 1) or not run.stdout:
        raise SystemExit(f"{package.spec}: {run.stderr}")
    return run.stdout


def run_engine(package: Package, folder: Path, *flags: str) -> tuple[Counter[Place], Counter[Place]]:
    """All findings, and the errors in code among them."""
    findings, errors = Counter[Place](), Counter[Place]()
    for finding in json.loads(output_of((*CHECK, *flags), package, folder)):
        file = (folder / finding["filename"]).relative_to(folder).as_posix()
        place = Place(package.spec, file, finding["location"]["row"], finding["code"])
        findings[place] += 1
        if finding["severity"] == "error" and place.code not in MANIFEST_CODES:
            errors[place] += 1
    return findings, errors


def run_pack(package: Package, folder: Path) -> Counter[Place]:
    return Counter(
        Place(package.spec, Path(m["file"]).as_posix(), m["range"]["start"]["line"] + 1, m["ruleId"].split("-")[0])
        for m in json.loads(output_of(SCAN, package, folder))
    )


def is_exhaustive_same(package: Package, folder: Path) -> bool:
    """Whether the shortcuts leave the findings as they are. A difference in a fix alone is only printed.

    Running every function of a large package takes hours, so there only the prefilter is turned off.
    """
    targets = find_targets([str(folder / path) for path in package.paths], Configuration())

    def fixes_by_finding(exhaustive: bool) -> dict[Finding, Fix | None]:
        options = engine.Options(fixes=True, prefilter=not exhaustive, exhaustive=exhaustive and not package.large)
        findings = engine.check(Project({}, targets.members), targets.files, options).findings
        findings = [finding for finding in findings if not _is_idle_refusal(finding)]
        # A value can have several origins, and any of them may be the one that is shown.
        return {finding._replace(origin=None, fix=None): finding.fix for finding in findings}

    usual, exhaustive = fixes_by_finding(False), fixes_by_finding(True)
    for finding in sorted(usual | exhaustive, key=Finding.order):
        file = Path(finding.location.path).relative_to(folder).as_posix()
        place = Place(package.spec, file, finding.location.start.row, finding.rule.code)
        if finding not in usual or finding not in exhaustive:
            print(f"only in the {'usual' if finding in usual else 'exhaustive'} run: {place}")
        elif usual[finding] != exhaustive[finding]:
            print(f"another fix in the exhaustive run: {place}")
    return usual.keys() == exhaustive.keys()


def _is_idle_refusal(finding: Finding) -> bool:
    """A file that never mentions the API is refused for its size or encoding only when there is no prefilter."""
    is_refusal = "the limit of" in finding.message or "cannot be decoded" in finding.message
    return is_refusal and not mentions_api(Path(finding.location.path).read_bytes())


def changed_files(source: Path, folder: Path) -> set[str]:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        file.as_posix()
        for file in files
        if not (source / file).exists() or (source / file).read_bytes() != (folder / file).read_bytes()
    }


def measure(package: Package, *, pack: bool, exhaustive: bool) -> Measurement:
    source = Path(sysconfig.get_path("stdlib")) if package.spec == STANDARD_LIBRARY else fetch(package.spec)
    print(f"Checking {package.spec}", file=sys.stderr)
    with copy_of(source) as folder:
        findings, errors = run_engine(package, folder)
        found = {"engine": findings} | ({"pack": run_pack(package, folder)} if pack else {})
        is_same = is_exhaustive_same(package, folder) if exhaustive and not package.needs_prefilter else None
        if package.large and not findings:  # There is nothing to fix, and a second run is slow.
            return Measurement(package, found, errors, errors, [], is_same)
        _, errors_after_fix = run_engine(package, folder, "--fix")
        unprompted = changed_files(source, folder) - {place.file for place in findings}
    return Measurement(package, found, errors, errors_after_fix, sorted(unprompted), is_same)


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "none"


def print_places(title: str, places: Counter[Place]) -> None:
    for place in sorted(places.elements()):
        print(f"  {title}: {place}")


def print_accuracy(measurements: list[Measurement], tool: str, details: bool) -> None:
    labels = read_labels()
    for group, kinds in GROUPS.items():
        members = {m.package.spec: m.found[tool] for m in measurements if m.package.kind in kinds}
        found = sum(members.values(), Counter[Place]())
        expected = Counter(place for place in labels.elements() if place.package in members)
        right = (found & expected).total()
        print(f"{tool}, {group}: precision {share(right, found.total())}, recall {share(right, expected.total())}")
        if details and group != "all":
            print_places("missed", expected - found)
            print_places("false", found - expected)


def print_fixes(measurements: list[Measurement]) -> None:
    def counts(places: Counter[Place], prefix: str) -> Counter[Place]:
        """Without lines, which a fix moves."""
        return Counter(place._replace(line=0) for place in places.elements() if place.code.startswith(prefix))

    for group, kinds in GROUPS.items():
        before = sum((m.errors for m in measurements if m.package.kind in kinds), Counter[Place]())
        after = sum((m.errors_after_fix for m in measurements if m.package.kind in kinds), Counter[Place]())
        outputs, errors = (
            share((counts(before, prefix) - counts(after, prefix)).total(), counts(before, prefix).total())
            for prefix in ("GIA101", "GIA")
        )
        print(f"--fix, {group}: clears {outputs} of GIA101 and {errors} of the errors found in code")


def print_check(title: str, failures: list[str]) -> bool:
    print(f"{title}: {len(failures) or 'none'}", *failures, sep="\n  ")
    return not failures


def print_checks(measurements: list[Measurement]) -> bool:
    """Whether all that must never happen did not."""
    changed = [f"{m.package.spec} {file}" for m in measurements for file in m.changed_without_finding]
    passed = print_check("files without a finding that --fix changed", changed)
    if unrelated := [m for m in measurements if m.package.kind == LOOK_ALIKE]:
        noise = [f"{tool}: {place}" for m in unrelated for tool, places in m.found.items() for place in places]
        passed &= print_check(f"findings in {', '.join(m.package.spec for m in unrelated)}", noise)
    if compared := [m for m in measurements if m.is_exhaustive_same is not None]:
        differing = [m.package.spec for m in compared if not m.is_exhaustive_same]
        passed &= print_check(f"packages, of {len(compared)}, whose exhaustive run differs", differing)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the packages whose spec contains one of these")
    parser.add_argument("--details", action="store_true", help="list each miss and each false finding")
    parser.add_argument("--no-pack", action="store_true", help="leave out the ast-grep pack")
    parser.add_argument("--exhaustive", action="store_true", help="compare with a run that takes no shortcut")
    arguments = parser.parse_args()
    packages = [p for p in read_packages() if any(name in p.spec for name in arguments.names or [""])]
    if not packages:
        parser.error("no package has such a name")
    measurements = [measure(p, pack=not arguments.no_pack, exhaustive=arguments.exhaustive) for p in packages]
    for tool in measurements[0].found:
        print_accuracy(measurements, tool, arguments.details)
    print_fixes(measurements)
    return 0 if print_checks(measurements) else 1


if __name__ == "__main__":
    sys.exit(main())
