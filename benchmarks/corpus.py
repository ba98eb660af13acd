"""Scores the engine, the ast-grep pack and --fix on published packages, against model-labelled findings.

Run it as `python -m benchmarks.corpus`. It exits with 1 if unrelated code gets a finding, or if --fix changes a file
that had none.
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
from benchmarks.scoring import score, share
from flake8_interactions.cli.pack import PACK

DATA = Path(__file__).with_suffix("")
TOOLS = Path(sys.executable).parent
CHECK = (str(TOOLS / "flake8-interactions"), "check", "--output-format", "json")
SCAN = (str(TOOLS / "ast-grep"), "scan", "--json=compact", "--config", str(PACK / "sgconfig.yml"))
GROUPS = {"applications": {"application"}, "libraries": {"library"}, "all": {"application", "library"}}
LOOK_ALIKE = "look-alike"
STANDARD_LIBRARY = "standard-library"
# Installed packages and caches lie in the standard library's folder too.
NOT_COPIED = shutil.ignore_patterns("site-packages", "dist-packages", "__pycache__", "*.so", "*.a")
MAX_SECONDS = 600
MANIFEST_CODES = ("GIA502", "GIA503")


class Package(NamedTuple):
    spec: str
    kind: str
    paths: Sequence[str] = (".",)
    large: bool = False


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
    words = [*command, *package.paths]
    run = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", timeout=MAX_SECONDS)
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


def changed_files(source: Path, folder: Path) -> set[str]:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        file.as_posix()
        for file in files
        if not (source / file).exists() or (source / file).read_bytes() != (folder / file).read_bytes()
    }


def measure(package: Package, *, pack: bool) -> Measurement:
    source = Path(sysconfig.get_path("stdlib")) if package.spec == STANDARD_LIBRARY else fetch(package.spec)
    print(f"Checking {package.spec}", file=sys.stderr)
    with copy_of(source) as folder:
        findings, errors = run_engine(package, folder)
        found = {"engine": findings} | ({"pack": run_pack(package, folder)} if pack else {})
        if package.large and not findings:  # There is nothing to fix, and a second run is slow.
            return Measurement(package, found, errors, errors, [])
        _, errors_after_fix = run_engine(package, folder, "--fix")
        unprompted = changed_files(source, folder) - {place.file for place in findings}
    return Measurement(package, found, errors, errors_after_fix, sorted(unprompted))


def print_accuracy(measurements: list[Measurement], tool: str, details: bool) -> None:
    labels = read_labels()
    for group, kinds in GROUPS.items():
        members = {m.package.spec: m.found[tool] for m in measurements if m.package.kind in kinds}
        found = sum(members.values(), Counter[Place]())
        expected = Counter(place for place in labels.elements() if place.package in members)
        result = score(expected, found)
        print(f"{tool}, {group}: {result.summary()}")
        for title, place in result.details() if details and group != "all" else ():
            print(f"  {title}: {place}")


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
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the packages whose spec contains one of these")
    parser.add_argument("--details", action="store_true", help="list each miss and each false finding")
    parser.add_argument("--no-pack", action="store_true", help="leave out the ast-grep pack")
    arguments = parser.parse_args()
    packages = [p for p in read_packages() if any(name in p.spec for name in arguments.names or [""])]
    if not packages:
        parser.error("no package has such a name")
    measurements = [measure(p, pack=not arguments.no_pack) for p in packages]
    for tool in measurements[0].found:
        print_accuracy(measurements, tool, arguments.details)
    print_fixes(measurements)
    return 0 if print_checks(measurements) else 1


if __name__ == "__main__":
    sys.exit(main())
