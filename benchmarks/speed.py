"""Times flake8-interactions beside the tools that it is compared with, and prints the ratios.

The two commands of a row are run in turn, and each one's median counts. Neither has a cache of results. Python's
bytecode is compiled first, as installing a package does.
"""

import argparse
import compileall
import json
import resource
import shutil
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
from flake8_interactions.cli.pack import PACK

TOOLS = Path(sys.executable).parent
CHECK = (TOOLS / "flake8-interactions", "check", "--output-format", "concise")
FLAKE8 = (TOOLS / "flake8", "--isolated")
# flake8 has no switch for one plugin, so this hides ours from its search.
FLAKE8_ALONE = (
    sys.executable,
    "-c",
    "import sys; from flake8.main import cli; from flake8.plugins import finder; found = finder.find_plugins; "
    "finder.find_plugins = lambda *a: [p for p in found(*a) if p.entry_point.name != 'GIA']; sys.exit(cli.main())",
    "--isolated",
)
SMALL_SIZE = 200

Command = Sequence[str | Path]


class Row(NamedTuple):
    name: str
    ours: Command
    theirs: Command
    target: float  # The most that our time may be, as a share of theirs.
    runs: int = 5


def seconds(command: Command) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"{command[0]} failed: {run.stderr.decode()}")
    return time.perf_counter() - start


def rows(trees: Trees, scratch: Path) -> Iterator[Row]:
    ruff = (TOOLS / "ruff", "check", "--no-cache", "--isolated", "--select", "AIR3", "--output-format", "concise")
    yield Row("large tree / ruff", (*CHECK, trees.large), (*ruff, trees.large), 0.5)
    yield Row("grep -r on it / ruff", ("grep", "-rlF", "interactions", trees.large), (*ruff, trees.large), 0.5)
    yield Row("that tree without the API / ruff", (*CHECK, trees.silent), (*ruff, trees.silent), 0.5)
    for name, tree in ("applications", trees.applications), ("fixtures", trees.fixtures):
        yield Row(f"50,000 lines of {name} / flake8", (*CHECK, tree), (*FLAKE8_ALONE, tree), 0.2, 3)
    yield Row("one small file / flake8", (*CHECK, trees.small), (*FLAKE8_ALONE, trees.small), 0.5, 21)
    yield Row("one file of the large tree / all of it", (*CHECK, trees.member), (*CHECK, trees.large), 1)
    yield Row("plugin on unrelated code / none", (*FLAKE8, trees.unrelated), (*FLAKE8_ALONE, trees.unrelated), 1.02, 3)
    yield Row(
        "plugin on applications / none", (*FLAKE8, trees.applications), (*FLAKE8_ALONE, trees.applications), 1.15, 3
    )
    yield Row(
        "JS and TS tree / the pack",
        (*CHECK, trees.scripts),
        (TOOLS / "ast-grep", "scan", "-c", PACK / "sgconfig.yml", trees.scripts),
        0.5,
        3,
    )
    yield Row("--diff / check", (*CHECK, "--diff", trees.applications), (*CHECK, trees.applications), 3, 3)
    notebook = scratch / "notebook" / "small.ipynb"
    cells = [{"cell_type": "code", "source": cell, "outputs": []} for cell in trees.small.read_text().split("\n\n\n")]
    write(notebook.parent, {notebook.name: json.dumps({"cells": cells, "nbformat": 4})})
    yield Row("notebook / the same as a file", (*CHECK, notebook), (*CHECK, trees.small), 3, 11)
    for generate in programs.GENERATORS:
        small, large = (write(scratch / f"{generate.__name__}{n}", generate(n)) for n in (SMALL_SIZE, 10 * SMALL_SIZE))
        yield Row(f"ten times the {generate.__name__.replace('_', ' ')}", (*CHECK, large), (*CHECK, small), 12, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run only the rows whose name has this in it")
    only = parser.parse_args().only
    compileall.compile_dir(Path(flake8_interactions.__file__).parent, quiet=1)
    scratch = Path(tempfile.mkdtemp())
    try:
        trees = lay_out_trees(scratch)
        seconds((*CHECK, trees.large))
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(f"Large tree: {sum(1 for _ in trees.large.rglob('*.py')):,} Python files, at most {peak} MB a process")
        print(f"{'Work / beside':<42} {'Ours':>8} {'Theirs':>8} {'Ratio':>6} {'Target':>6}")
        for row in (row for row in rows(trees, scratch) if only in row.name):
            pairs = [(seconds(row.ours), seconds(row.theirs)) for _ in range(row.runs)]
            ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
            verdict = "met" if ours / theirs <= row.target else "missed"
            print(
                f"{row.name:<42} {ours:7.3f}s {theirs:7.3f}s {ours / theirs:6.2f} {row.target:6.2f} {verdict}",
                flush=True,
            )
    finally:
        shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
