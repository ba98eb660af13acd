"""`flake8-interactions check`"""

import os
import sys
from argparse import Namespace
from collections.abc import Container
from importlib import import_module
from typing import Any, TextIO

from flake8_interactions.cli.summary import statistics, summary
from flake8_interactions.cli.targets import find_targets
from flake8_interactions.cli.terminal import Progress, printable
from flake8_interactions.engine import Options, Result, check
from flake8_interactions.findings import UsageError
from flake8_interactions.settings import Configuration, Exclusion, codes
from flake8_interactions.sources.documents import holds_code, is_checkable, language_of
from flake8_interactions.sources.project import Project

CI_FORMATS = ("github", "gitlab", "sarif")
STDIN = "-"
CONFLICTS = {
    "add_noqa": ("fix", "fix_only", "diff", "statistics", "show_files"),
    "show_files": ("fix", "fix_only", "diff", "statistics"),
}


def run(arguments: Namespace) -> int:
    _refuse_conflicts(arguments)
    configuration = Configuration(**_flags(arguments))
    buffers = _standard_input(arguments)
    stdin_path = next(iter(buffers), None)
    targets = find_targets([*buffers] or arguments.paths or ["."], configuration, must_exist=not buffers)
    if arguments.show_files:
        sys.stdout.writelines(f"{printable(path)}\n" for path in sorted(targets.files) if not os.path.isdir(path))
        return 0
    project = Project(buffers, targets.members)
    is_editing = arguments.fix or arguments.fix_only or arguments.diff or arguments.add_noqa
    with Progress(not arguments.quiet) as progress:
        jobs = arguments.jobs or os.cpu_count() or 1
        options = Options(configuration.of_file, fixes=not arguments.add_noqa, jobs=jobs, progress=progress.show)
        if is_editing:
            from flake8_interactions.cli import fixing

            fixed = fixing.edit(project, targets.files, options, arguments)
        else:
            result = check(project, targets.files, options)
    # Code from standard input takes the place of the findings on standard output.
    stream = sys.stderr if is_editing and stdin_path else sys.stdout
    notes: list[str] = []
    refused: Container[str] = ()
    if is_editing:
        fixed, notes = fixing.finish(fixed, targets.files, options, arguments, stdin_path)
        project, result, refused = fixed.project, fixed.result, fixed.refusals
    if arguments.diff or arguments.fix_only or arguments.add_noqa:
        has_failed = arguments.diff and bool(fixed.changes)
    else:
        _report(arguments, result, project, options, stream)
        notes += [] if arguments.quiet else summary(result, targets.skipped, refused)
        has_failed = bool(result.findings)
    sys.stdout.flush()
    sys.stderr.writelines(f"{note}\n" for note in notes)
    return int(has_failed and not arguments.exit_zero)


def _refuse_conflicts(arguments: Namespace) -> None:
    if arguments.statistics and arguments.output_format in CI_FORMATS:
        raise UsageError(f"--statistics has no {arguments.output_format} form; use the format full, concise or json")
    for flag, others in CONFLICTS.items():
        for other in others if getattr(arguments, flag) else ():
            if getattr(arguments, other):
                raise UsageError(f"--{flag} cannot be used with --{other}".replace("_", "-"))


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


def _standard_input(arguments: Namespace) -> dict[str, bytes]:
    """By the path that it stands in for, if it is to be checked."""
    name: str | None = arguments.stdin_filename
    if STDIN not in arguments.paths and name is None:
        return {}
    if arguments.paths not in ([], [STDIN]):
        raise UsageError("standard input cannot be checked together with other paths")
    if name is None:
        raise UsageError("reading standard input needs --stdin-filename, which tells the language")
    path = os.path.abspath(name)
    content = sys.stdin.buffer.read() if holds_code(path) or is_checkable(path) else b""
    if not is_checkable(path) and not language_of(path, content):
        raise UsageError(f"--stdin-filename: {name} is no kind of file that can be checked")
    return {path: content}


def _report(arguments: Namespace, result: Result, project: Project, options: Options, stream: TextIO) -> None:
    if arguments.statistics:
        stream.write(statistics(result.findings, options, as_json=arguments.output_format == "json"))
    else:
        import_module(f"flake8_interactions.cli.formats.{arguments.output_format}").write(
            result.findings, project, stream
        )
