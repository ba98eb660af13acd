"""Files that see each other's names without an import: classic scripts, and tests beside a conftest.py."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.documents import MARKUP_SUFFIXES, is_python, suffix_of
from flake8_interactions.sources.resolution import Resolver

T = TypeVar("T")
CLASSIC_SUFFIXES = (".js", ".gs")
CONFTEST = "conftest.py"
MODULE_SYNTAX = rb"\brequire\s*\(|\bexports\b|(?m:^[ \t]*(?:import|export)\b)|[;}](?:import|export)\b"
GLOBAL = rb"(?m)^(?:var|let|const|class|(?:async )?function\*?) +([\w$]+)"
SCRIPT_SOURCE = rb"""<script[^<>]{0,200}?\ssrc=["']([^"'?#<>:]+)"""


class Project(Protocol):
    resolver: Resolver

    def search_text(self, path: str) -> bytes: ...

    def ambient(self, path: str) -> list[str]: ...

    def remembered(self, compute: Callable[[Any, str], T], path: str) -> T: ...


def files_seen_by(project: Project, path: str) -> list[str]:
    folder, name = os.path.split(path)
    if is_python(path):
        return _conftests_above(path, project.resolver.root(folder)) if "test" in name else []
    if suffix_of(path) in MARKUP_SUFFIXES:
        sources = (found.decode(errors="replace") for found in re.findall(SCRIPT_SOURCE, project.search_text(path)))
        named = (os.path.normpath(os.path.join(folder, source.lstrip("/"))) for source in sources)
        return [script for script in named if project.remembered(_is_classic, script)]
    scripts = project.remembered(_classic_scripts, folder) if project.remembered(_is_classic, path) else []
    return [script for script in scripts if script != path]


def script_globals(project: Project, path: str) -> dict[str, str]:
    return {name: script for script in project.ambient(path) for name in project.remembered(_globals, script)}


def _is_classic(project: Project, path: str) -> bool:
    """Apps Script, or a script of a page: what it declares at its top level is global."""
    data = project.search_text(path) if path.endswith(CLASSIC_SUFFIXES) else b""
    return bool(data) and re.search(MODULE_SYNTAX, data) is None


def _classic_scripts(project: Project, folder: str) -> list[str]:
    paths = (os.path.join(folder, name) for name in sorted(project.resolver.entries(folder)))
    return [path for path in paths if project.remembered(_is_classic, path)]


def _globals(project: Project, path: str) -> list[str]:
    return [name.decode() for name in re.findall(GLOBAL, project.search_text(path))]


def _conftests_above(path: str, root: str | None) -> list[str]:
    """Nearest first."""
    found = []
    for folder in ancestors(os.path.dirname(path)):
        found.append(os.path.join(folder, CONFTEST))
        if root in (folder, None):
            break
    return [conftest for conftest in found if conftest != path and os.path.isfile(conftest)]
