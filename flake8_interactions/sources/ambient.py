"""Files that see each other's names without an import: classic scripts, and tests beside a conftest.py."""

import os
import re

from flake8_interactions.sources.discovery import ancestors

CLASSIC_SUFFIXES = (".js", ".gs")
CONFTEST = "conftest.py"
MODULE_SYNTAX = rb"\brequire\s*\(|\bexports\b|(?m:^[ \t]*(?:import|export)\b)|[;}](?:import|export)\b"
GLOBAL = rb"(?m)^(?:var|let|const|class|(?:async )?function\*?) +([\w$]+)"
SCRIPT_SOURCE = rb"""<script[^<>]{0,200}?\ssrc=["']([^"'?#<>:]+)"""


def is_classic_script(data: bytes) -> bool:
    """Apps Script, or a script of a page: what it declares at its top level is global."""
    return re.search(MODULE_SYNTAX, data) is None


def globals_in(data: bytes) -> list[str]:
    return [name.decode() for name in re.findall(GLOBAL, data)]


def scripts_of_page(path: str, data: bytes) -> list[str]:
    names = (name.decode(errors="replace").lstrip("/") for name in re.findall(SCRIPT_SOURCE, data))
    return [os.path.normpath(os.path.join(os.path.dirname(path), name)) for name in names]


def conftests_above(path: str, root: str | None) -> list[str]:
    """Nearest first."""
    found = []
    for folder in ancestors(os.path.dirname(path)):
        found.append(os.path.join(folder, CONFTEST))
        if root in (folder, None):
            break
    return [conftest for conftest in found if conftest != path and os.path.isfile(conftest)]
