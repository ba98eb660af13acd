"""Which folders are members of a workspace of npm, Yarn, pnpm or uv."""

import json
import posixpath
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from flake8_interactions.sources.manifest_names import Format
from flake8_interactions.sources.manifests.declarations import parse_toml
from flake8_interactions.sources.manifests.lockfiles import parse_yaml
from flake8_interactions.sources.manifests.tables import values_at

EXCLUDED = "!"


def member_globs(text_of: Callable[[str], str], python: bool) -> list[str]:
    """The globs of the workspace at a folder, given the text of its files by name."""
    globs: list[Any] = []
    try:
        if python and "workspace" in (text := text_of(Format.PYPROJECT.value)):
            for table in values_at(parse_toml(text), "tool", "uv", "workspace"):
                globs += [*values_at(table, "members"), *(f"{EXCLUDED}{glob}" for glob in values_at(table, "exclude"))]
        if not python and "workspaces" in (text := text_of(Format.PACKAGE_JSON.value)):
            data = json.loads(text)
            globs += [*values_at(data, "workspaces"), *values_at(data, "workspaces", "packages")]
        if not python and (text := text_of("pnpm-workspace.yaml")):
            globs += [glob for data in parse_yaml(text) for glob in values_at(data, "packages")]
    except (ValueError, RecursionError):
        pass  # The package manager refuses it too, so it installs nothing for any member.
    return [glob for glob in globs if isinstance(glob, str)]


def is_member(folder: str, globs: list[str]) -> bool:
    """The folder is relative to the workspace."""
    matching = [glob for glob in globs if _matches(folder, posixpath.normpath(glob.removeprefix(EXCLUDED)))]
    return bool(matching) and not any(glob.startswith(EXCLUDED) for glob in matching)


def _matches(folder: str, glob: str) -> bool:
    """To `fnmatch` a star also matches slashes, and `**/` cannot match nothing."""
    if "**" in glob:
        return fnmatchcase(folder, glob.replace("**/", "*")) or fnmatchcase(f"{folder}/", glob.replace("**/", "*"))
    return glob.count("/") == folder.count("/") and fnmatchcase(folder, glob)
