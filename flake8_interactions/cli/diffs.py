"""`--diff`: on a terminal for reading, and anywhere else as a patch for `git apply` or `patch -p1`."""

import difflib
import os
import re
import sys
from collections.abc import Iterator

from flake8_interactions.cli.terminal import Painter, Style, printable, shown_path
from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.paths import relative

STYLES = {"-": Style.RED, "+": Style.GREEN, "@": Style.CYAN}


def show_diff(changes: dict[str, tuple[bytes, bytes]]) -> None:
    """Each file's content before and after."""
    if sys.stdout.isatty():
        paint = Painter(sys.stdout)
        for line in (line for path, contents in changes.items() for line in _by_page(path, *contents)):
            text = printable(line.rstrip("\r\n").expandtabs())
            print(paint(text, STYLES[line[0]]) if line[0] in STYLES else text)
        return
    # git patches no file through a link, and none twice.
    for path, contents in {os.path.realpath(path): contents for path, contents in changes.items()}.items():
        sys.stdout.buffer.write(patch(relative(path, os.path.realpath(os.getcwd())), *contents))


def patch(name: str, before: bytes, after: bytes) -> bytes:
    """Of the file's own bytes, whatever their encoding, and of a notebook's JSON. Latin-1 carries any byte."""
    lines = _unified(before.decode("latin-1"), after.decode("latin-1"), _header(f"a/{name}"), _header(f"b/{name}"))
    return "".join(lines).encode("latin-1")


def _header(name: str) -> str:
    """As git writes it: with a tab after a name that has a space, and in C's quotes if that is not enough."""
    spelled = os.fsencode(name).decode("latin-1")
    if name.isprintable() and not re.search(r'["\\]', name):
        return spelled + "\t" * (" " in name)
    return '"{}"'.format(re.sub(r'[^ -~]|["\\]', lambda match: f"\\{ord(match[0]):03o}", spelled))


def _by_page(path: str, before: bytes, after: bytes) -> Iterator[str]:
    for old, new in zip(open_document(path, before).pages, open_document(path, after).pages, strict=True):
        name = shown_path(path) + (f":cell {old.cell}" if old.cell else "")
        yield from _unified(old.text, new.text, name, name)


def _unified(before: str, after: str, old_name: str, new_name: str) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for line in difflib.unified_diff(old, new, old_name, new_name):
        yield from [line] if line.endswith("\n") else [line + "\n", "\\ No newline at end of file\n"]
