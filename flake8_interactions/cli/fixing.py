"""`--fix` and `--diff`: saving or showing what the fixer has changed."""

import difflib
import os
import re
import sys

from flake8_interactions import schema
from flake8_interactions.cli.terminal import Painter, Style, counted, printable, shown_path
from flake8_interactions.engine import Options, check
from flake8_interactions.findings import UncheckableError
from flake8_interactions.fixer import Change, Fixed
from flake8_interactions.sources.decoding import searchable
from flake8_interactions.sources.documents import NOTEBOOK_SUFFIX, open_document, suffix_of
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.project import Project
from flake8_interactions.sources.writing import replace_file

DIFF_STYLES = {"-": Style.RED, "+": Style.GREEN, "@": Style.CYAN}


def save(fixed: Fixed, targets: list[str], options: Options, stdin_path: str | None) -> tuple[Fixed, list[str]]:
    """Write the changes. It returns what was really fixed, and the lines that say so."""
    if stdin_path:
        sys.stdout.buffer.write(_bytes(fixed.project.content(stdin_path)))
        return fixed, _notes(fixed, "Fixed")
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
    if failures:
        project = Project({}, fixed.project.members)
        changes = {path: change for path, change in fixed.changes.items() if path not in failures}
        fixed = Fixed(project, check(project, targets, options), changes, fixed.refusals | failures)
    return fixed, _notes(fixed, "Fixed")


def _bytes(content: bytes | str) -> bytes:
    assert isinstance(content, bytes), "only an editor's buffer is text"
    return content


def show_diff(fixed: Fixed) -> bool:
    """Whether there was anything to show."""
    paint = Painter(sys.stdout)
    for path, change in fixed.changes.items():
        for line in _diff(path, change):
            if sys.stdout.isatty():
                text = printable(line.rstrip("\r\n").expandtabs())
                print(paint(text, DIFF_STYLES[line[0]]) if line[0] in DIFF_STYLES else text)
            else:
                sys.stdout.buffer.write(line.encode(errors="surrogateescape"))
    sys.stdout.flush()
    notes = _notes(fixed, "Would fix") or ["Nothing to fix."]
    if left := len(fixed.result.findings):
        notes.append(f"{counted(left, 'finding')} would remain, which `check` shows without --diff.")
    print(*notes, sep="\n", file=sys.stderr)
    return bool(fixed.changes)


def _diff(path: str, change: Change) -> list[str]:
    before, after = (_pages(path, _bytes(content)) for content in (change.before, change.after))
    lines: list[str] = []
    for old, new in zip(before, after, strict=True):
        name = shown_path(path) + (f":cell {old.cell}" if old.cell else "")
        old_lines, new_lines = (re.findall(r"[^\n]*\n|[^\n]+", page.text) for page in (old, new))
        lines += difflib.unified_diff(old_lines, new_lines, name, name)
    return [
        part
        for line in lines
        for part in ([line] if line.endswith("\n") else [line + "\n", "\\ No newline at end of file\n"])
    ]


def _pages(path: str, data: bytes) -> tuple[Page, ...]:
    """`patch` needs a file's own bytes, with its mark and in its encoding. It can read neither UTF-16 nor cells."""
    if sys.stdout.isatty() or suffix_of(path) == NOTEBOOK_SUFFIX:
        return open_document(path, data).pages
    return (Page(path, searchable(data).decode(errors="surrogateescape")),)


def _notes(fixed: Fixed, verb: str) -> list[str]:
    notes = [f"{shown_path(path)} was left unchanged: {printable(reason)}." for path, reason in fixed.refusals.items()]
    findings = [finding for change in fixed.changes.values() for finding in change.findings]
    if findings:
        notes.append(f"{verb} {counted(len(findings), 'finding')} in {counted(len(fixed.changes), 'file')}.")
    if packages := sorted({finding.fix.package for finding in findings if finding.fix and finding.fix.package}):
        notes.append(f"The fixed code needs {' and '.join(packages)} {schema.RECOMMENDED_VERSION} or later.")
    return notes
