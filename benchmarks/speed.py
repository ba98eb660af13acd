"""Times flake8-interactions beside the tools that it is compared with, and prints how many times as fast it is.

The two sides of a row are run in turn, and each one's median counts. Neither has a cache of results. Python's
bytecode is compiled first, as installing a package does.
"""

import argparse
import compileall
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import flake8_interactions
from benchmarks import programs
from benchmarks.trees import Trees, lay_out_trees, write

TOOLS = Path(sys.executable).parent
CHECK = (TOOLS / "flake8-interactions", "check", "--output-format", "concise")
FLAKE8 = (TOOLS / "flake8", "--isolated")
# flake8 has no switch for one plugin, so this hides ours from its search.
ALONE = (
    sys.executable,
    "-c",
    "import sys; from flake8.main import cli; from flake8.plugins import finder; found = finder.find_plugins; "
    "finder.find_plugins = lambda *a: [p for p in found(*a) if p.entry_point.name != 'GIA']; sys.exit(cli.main())",
    "--isolated",
)
RUFF = (TOOLS / "ruff", "check", "--no-cache", "--isolated", "--select", "AIR3", "--output-format", "concise")
# A rule that matches nothing, for each language: the cost of walking a tree and parsing it.
TRIVIAL_RULES = "\n---\n".join(
    f"id: {language}\nlanguage: {language}\nrule: {{pattern: never_called()}}"
    for language in ("python", "javascript", "typescript", "tsx")
)
SCAN = (TOOLS / "ast-grep", "scan", "--inline-rules", TRIVIAL_RULES)
SMALL_SIZE = 200
MAX_SECONDS = 300

Command = Sequence[str | Path]


class Row(NamedTuple):
    name: str
    ours: Command
    theirs: Command
    target: float  # The least that their time may be, as a multiple of ours.
    runs: int = 3
    folders: Sequence[Path] = (Path(),)  # The commands run in each, and the times are summed.


class Time(NamedTuple):
    wall: float
    cpu: float  # With that of its workers.


def timed(command: Command, folders: Sequence[Path]) -> Time:
    start, cpu_before = time.perf_counter(), _cpu_of_children()
    for folder in folders:
        run = subprocess.run(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=MAX_SECONDS
        )
        if run.returncode not in (0, 1):
            sys.exit(f"{command[0]} failed: {run.stderr.decode()}")
    return Time(time.perf_counter() - start, _cpu_of_children() - cpu_before)


def _cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def rows(trees: Trees, scratch: Path, repositories: Sequence[Path]) -> Iterator[Row]:
    if repositories:
        yield Row(f"{len(repositories)} whole repositories / ast-grep", CHECK, SCAN, 1, 1, repositories)
    yield Row("files that all use the API / flake8", (*CHECK, trees.applications), (*ALONE, trees.applications), 4)
    yield Row("large tree / ruff", (*CHECK, trees.large), (*RUFF, trees.large), 1, 5)
    yield Row("one small file / flake8", (*CHECK, trees.small), (*ALONE, trees.small), 2, 21)
    yield Row("plugin on API code / none", (*FLAKE8, trees.applications), (*ALONE, trees.applications), 1 / 1.2)
    yield Row("plugin on unrelated code / none", (*FLAKE8, trees.unrelated), (*ALONE, trees.unrelated), 1 / 1.2, 1)
    for generate in programs.GENERATORS:
        small, large = (write(scratch / f"{generate.__name__}{n}", generate(n)) for n in (SMALL_SIZE, 10 * SMALL_SIZE))
        yield Row(f"ten times the {generate.__name__.replace('_', ' ')}", (*CHECK, large), (*CHECK, small), 1 / 12)


def measure(row: Row) -> str:
    pairs = [(timed(row.ours, row.folders), timed(row.theirs, row.folders)) for _ in range(row.runs)]
    ours, theirs = (Time(*map(statistics.median, zip(*side, strict=True))) for side in zip(*pairs, strict=True))
    cells = (f"{own:7.3f}s {other:7.3f}s {other / own:5.2f}x" for own, other in zip(ours, theirs, strict=True))
    return f"{row.name:<38} {'   '.join(cells)}   {row.target:5.2f}x"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run only the rows whose name has this in it")
    parser.add_argument("--repositories", type=Path, metavar="DIR", help="a folder of checkouts, which are only read")
    arguments = parser.parse_args()
    repositories = sorted(filter(Path.is_dir, arguments.repositories.iterdir())) if arguments.repositories else []
    compileall.compile_dir(Path(flake8_interactions.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        trees = lay_out_trees(scratch)
        print(f"Large tree: {sum(1 for _ in trees.large.rglob('*.py')):,} Python files")
        print(f"{'Work / beside':<38} {'Wall: ours, theirs':<26} {'CPU: ours, theirs':<26} Target")
        for row in rows(trees, scratch, repositories):
            if arguments.only in row.name:
                print(measure(row), flush=True)


if __name__ == "__main__":
    main()
