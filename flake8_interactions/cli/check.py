"""`flake8-interactions check`"""

import os
import sys
from argparse import Namespace
from collections.abc import Container
from importlib import import_module
from typing import Any, TextIO

from flake8_interactions.cli.summary import statistics, summary
from flake8_interactions.cli.targets import find_targets
from flake8_interactions.cli.terminal import Progress
from flake8_interactions.engine import Options, Result, check
from flake8_interactions.findings import UsageError
from flake8_interactions.settings import Configuration, Exclusion, codes
from flake8_interactions.sources.documents import is_checkable
from flake8_interactions.sources.project import Project

CI_FORMATS = ("github", "gitlab", "sarif")
STDIN = "-"


def run(arguments: Namespace) -> int:
    if arguments.statistics and arguments.output_format in CI_FORMATS:
        raise UsageError(f"--statistics has no {arguments.output_format} form; use the format full, concise or json")
    configuration = Configuration(**_flags(arguments))
    stdin_path = _stdin_path(arguments)
    targets = find_targets(
        [stdin_path] if stdin_path else arguments.paths or ["."], configuration, must_exist=not stdin_path
    )
    project = Project({stdin_path: sys.stdin.buffer.read()} if stdin_path else {}, targets.members)
    is_fixing = arguments.fix or arguments.diff
    notes: list[str] = []
    refused: Container[str] = ()
    with Progress() as progress:
        options = Options(
            configuration.of_file, fixes=True, jobs=arguments.jobs or os.cpu_count() or 1, progress=progress.show
        )
        if is_fixing:
            from flake8_interactions.fixer import fix

            fixed = fix(project, targets.files, options)
        else:
            result = check(project, targets.files, options)
    if is_fixing:
        from flake8_interactions.cli import fixing

        if arguments.diff:
            return int(fixing.show_diff(fixed) and not arguments.exit_zero)
        fixed, notes = fixing.save(fixed, targets.files, options, stdin_path)
        project, result, refused = fixed.project, fixed.result, fixed.refusals
    # Fixed code from standard input takes the place of the findings on standard output.
    _report(arguments, result, project, sys.stderr if is_fixing and stdin_path else sys.stdout)
    sys.stdout.flush()
    print(*notes, *summary(result, targets.skipped, refused), sep="\n", file=sys.stderr)
    return int(bool(result.findings) and not arguments.exit_zero)


def _flags(arguments: Namespace) -> dict[str, Any]:
    flags = {name: True for name in ("strict", "docs", "unsafe_fixes", "force_exclude") if getattr(arguments, name)}
    lists: dict[str, Any] = {
        name: codes(",".join(given), f"--{name}")
        for name in ("select", "ignore")
        if (given := getattr(arguments, name))
    }
    if arguments.exclude:
        lists["exclude"] = tuple(
            Exclusion(os.getcwd(), glob) for given in arguments.exclude for glob in given.split(",")
        )
    return flags | lists


def _stdin_path(arguments: Namespace) -> str | None:
    name: str | None = arguments.stdin_filename
    if STDIN not in arguments.paths and name is None:
        return None
    if arguments.paths not in ([], [STDIN]):
        raise UsageError("standard input cannot be checked together with other paths")
    if name is None:
        raise UsageError("reading standard input needs --stdin-filename, which tells the language")
    if not is_checkable(os.path.abspath(name)):
        raise UsageError(f"--stdin-filename: {name} is no kind of file that can be checked")
    return os.path.abspath(name)


def _report(arguments: Namespace, result: Result, project: Project, stream: TextIO) -> None:
    if arguments.statistics:
        stream.write(statistics(result.findings, as_json=arguments.output_format == "json"))
    else:
        import_module(f"flake8_interactions.cli.formats.{arguments.output_format}").write(
            result.findings, project, stream
        )
