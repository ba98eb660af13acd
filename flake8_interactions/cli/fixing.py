"""`--fix`, `--diff` and `--add-noqa`: making the changes in memory, then saving or showing them."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.cli.diffs import show_diff
from flake8_interactions.cli.terminal import counted, printable, shown_path
from flake8_interactions.engine import Options, check
from flake8_interactions.findings import UncheckableError
from flake8_interactions.fixer import Fixed, fix
from flake8_interactions.sources.project import Project
from flake8_interactions.sources.reading import read_file
from flake8_interactions.sources.writing import replace_file

TEXT_FORMATS = ("full", "concise")


def edit(project: Project, targets: list[str], options: Options, arguments: Namespace) -> Fixed:
    if not arguments.add_noqa:
        return fix(project, targets, options)
    from flake8_interactions.cli.silencing import silence

    return silence(project, check(project, targets, options))


def finish(
    fixed: Fixed, targets: list[str], options: Options, arguments: Namespace, stdin_path: str | None
) -> tuple[Fixed, list[str]]:
    """It returns what was really changed, and the lines that say so. A refusal is named even with `--quiet`."""
    if arguments.diff:
        show_diff({path: (_bytes(change.before), _bytes(change.after)) for path, change in fixed.changes.items()})
    elif stdin_path:
        sys.stdout.buffer.write(_bytes(fixed.project.content(stdin_path)))
    else:
        try:
            fixed = _saved(fixed, targets, options)
        except KeyboardInterrupt:
            _name_changed_files(fixed)
            raise
    if arguments.show_fixes and not arguments.add_noqa:
        is_free = arguments.output_format in TEXT_FORMATS and not (arguments.diff or stdin_path)
        (sys.stdout if is_free else sys.stderr).writelines(_listing(fixed))
    notes = [f"{shown_path(path)} was left unchanged: {printable(reason)}." for path, reason in fixed.refusals.items()]
    if not arguments.quiet:
        notes += _noqa_notes(fixed) if arguments.add_noqa else _fix_notes(fixed, arguments)
    return fixed, notes


def _saved(fixed: Fixed, targets: list[str], options: Options) -> Fixed:
    failures = {}
    written = set()
    for path, change in fixed.changes.items():
        try:
            if (os.path.realpath(path), change.after) not in written:  # A link and its target may both be checked.
                replace_file(path, _bytes(change.before), _bytes(change.after))
            written.add((os.path.realpath(path), change.after))
        except OSError as error:
            failures[path] = error.strerror or str(error)
        except UncheckableError as error:
            failures[path] = str(error)
    if not failures:
        return fixed
    project = Project({}, fixed.project.members)
    changes = {path: change for path, change in fixed.changes.items() if path not in failures}
    return Fixed(project, check(project, targets, options), changes, fixed.refusals | failures)


def _name_changed_files(fixed: Fixed) -> None:
    """After an interrupt. It may have come just as a file was replaced, so the files themselves are asked."""
    changed = [path for path, change in fixed.changes.items() if _holds(path, change.after)]
    sys.stderr.write(f"Changed {len(changed):,} of {counted(len(fixed.changes), 'file')}{':' if changed else '.'}\n")
    sys.stderr.writelines(f"- {shown_path(path)}\n" for path in changed)


def _holds(path: str, content: bytes | str) -> bool:
    try:
        return read_file(path) == content
    except (OSError, UncheckableError):
        return False


def _bytes(content: bytes | str) -> bytes:
    assert isinstance(content, bytes), "only an editor's buffer is text"
    return content


def _listing(fixed: Fixed) -> Iterator[str]:
    for path, change in sorted(fixed.changes.items()):
        yield f"- {shown_path(path)}:\n"
        for rule, count in Counter(finding.rule for finding in change.findings).most_common():
            yield f"    {count:,} \N{MULTIPLICATION SIGN} {rule.code} ({rule.name})\n"


def _tally(fixed: Fixed) -> str:
    count = len({finding.order() for change in fixed.changes.values() for finding in change.findings})
    return f"{counted(count, 'finding')} in {counted(len(fixed.changes), 'file')}"


def _fix_notes(fixed: Fixed, arguments: Namespace) -> Iterator[str]:
    if fixed.changes:
        yield f"{'Would fix' if arguments.diff else 'Fixed'} {_tally(fixed)}."
    elif (arguments.diff or arguments.fix_only) and not fixed.refusals:
        yield "Nothing to fix."
    fixes = (finding.fix for change in fixed.changes.values() for finding in change.findings)
    if packages := sorted({fix.package for fix in fixes if fix and fix.package}):
        floors = (f"{package} {schema.RECOMMENDED_VERSIONS[package]}" for package in packages)
        yield f"The fixed code needs {' and '.join(floors)} or later."
    if arguments.diff and (left := len(fixed.result.findings)):
        yield f"{counted(left, 'finding')} would remain, which `check` shows without --diff."


def _noqa_notes(fixed: Fixed) -> Iterator[str]:
    yield f"Added noqa comments for {_tally(fixed)}." if fixed.changes else "No noqa comment to add."
    if left := len(fixed.result.findings):
        yield f"{counted(left, 'finding')} could not be given one, which `check` shows."
