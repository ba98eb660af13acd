"""Programs with their findings in the margin: `# expect: GIA101, GIA101`. The tests' fixtures are such, too."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from flake8_interactions.cli.targets import find_targets
from flake8_interactions.engine import Options, check
from flake8_interactions.findings import Finding
from flake8_interactions.settings import Configuration
from flake8_interactions.sources.project import Project

# A fault for which the engine gives only GIA002 is `GIA101 (untraced)`, and one that gets nothing `GIA101 (missed)`.
CODE = r"(GIA\d{3})(?: \((untraced|missed)\))?"
MARKER = re.compile(rf"[ \t]*(?:#|//) expect: {CODE}(?:, *{CODE})*[ \t]*$", re.MULTILINE)
# For files that cannot have a comment: lines of `path ROW CODE`, where ROW is `CELL:ROW` in a notebook, or `*`.
LISTED = "expected.txt"

Labels = Counter[tuple[str, ...]]  # Path, row and code.


def _marks(text: str) -> list[tuple[int, str, str]]:
    markers = ((row, MARKER.search(line)) for row, line in enumerate(text.split("\n"), 1))
    return [(row, code, gap) for row, marker in markers if marker for code, gap in re.findall(CODE, marker[0])]


def faults_in(text: str) -> Counter[tuple[int, str]]:
    """A count of (row, code)."""
    return Counter((row, code) for row, code, _ in _marks(text) if code != "GIA002")


def expected_in(text: str) -> Counter[tuple[int, str]]:
    """The same, of what the engine reports."""
    return Counter((row, "GIA002" if gap else code) for row, code, gap in _marks(text) if gap != "missed")


def unmarked(text: str) -> str:
    return MARKER.sub("", text)


def lay_out(project: Path, folder: Path) -> Labels:
    """Copy a project without its expectations, and return those."""
    expected = Labels()
    for path in filter(lambda path: path.is_file(), project.rglob("*")):
        relative, text = path.relative_to(project).as_posix(), path.read_text(encoding="utf-8")
        if relative == LISTED:
            expected.update(tuple(line.split()) for line in text.splitlines())
        else:
            expected.update({(relative, str(row), code): count for (row, code), count in expected_in(text).items()})
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_text(unmarked(text), encoding="utf-8")
    return expected


def findings_of(paths: Iterable[Path]) -> list[Finding]:
    configuration = Configuration(docs=True)
    targets = find_targets([str(path) for path in paths], configuration)
    options = Options(configuration.of_file)
    return check(Project({}, targets.members), targets.files, options).findings


def as_labels(findings: list[Finding], folder: Path, expected: Labels) -> Labels:
    found = Labels()
    for finding in findings:
        path, cell, start, _ = finding.location
        relative, code = Path(path).relative_to(folder).as_posix(), finding.rule.code
        row = "*" if (relative, "*", code) in expected else f"{cell}:{start.row}" if cell else str(start.row)
        found[relative, row, code] += 1
    return found
