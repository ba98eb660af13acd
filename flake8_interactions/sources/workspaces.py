"""Which folders are members of a workspace of npm, Yarn, pnpm, Bun, Deno or uv."""

import contextlib
import os
import posixpath
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language
from flake8_interactions.sources.parsers import parse_jsonc, parse_toml, parse_yaml, read_text, strings_at

EXCLUDED = "!"


class Listing(NamedTuple):
    """Where a file lists the members, as dotted paths of keys."""

    parse: Callable[[str], Any]
    members: tuple[str, ...]
    excluded: tuple[str, ...] = ()


DENO = Listing(parse_jsonc, ("workspace", "workspace.members"))
# By the language, and by the file's name.
WORKSPACE_FILES = {
    PYTHON: {"pyproject.toml": Listing(parse_toml, ("tool.uv.workspace.members",), ("tool.uv.workspace.exclude",))},
    JAVASCRIPT: {
        "package.json": Listing(parse_jsonc, ("workspaces", "workspaces.packages")),
        "pnpm-workspace.yaml": Listing(lambda text: next(iter(parse_yaml(text)), None), ("packages",)),
        "deno.json": DENO,
        "deno.jsonc": DENO,
    },
}


def member_globs(root: str, language: Language, text_of: Callable[[str], str] = read_text) -> list[str]:
    """There are none unless the folder is the top of a workspace."""
    globs = []
    for name, listing in WORKSPACE_FILES[language].items():
        if (text := text_of(os.path.join(root, name))) and "workspace" in name + text:
            # The package manager refuses a malformed file too, so it installs nothing for any member.
            with contextlib.suppress(ValueError, RecursionError):
                data = listing.parse(text)
                for mark, paths in ("", listing.members), (EXCLUDED, listing.excluded):
                    globs += [mark + glob for path in paths for glob in strings_at(data, *path.split("."))]
    return globs


def member_folders(root: str, language: Language) -> tuple[str, ...]:
    if not (globs := member_globs(root, language)):
        return ()
    import glob

    # `**` would lead through every node_modules.
    patterns = {pattern.replace("**", levels) for pattern in globs for levels in ("*", "*/*")}
    found = {os.path.normpath(path) for pattern in patterns for path in glob.glob(f"{pattern}/", root_dir=root)}
    members = (path for path in sorted(found) if is_member(path.replace(os.sep, "/"), globs))
    return tuple(os.path.normpath(os.path.join(root, path)) for path in members)


def is_member(folder: str, globs: list[str]) -> bool:
    """The folder is relative to the workspace."""
    matching = [glob for glob in globs if matches(folder, posixpath.normpath(glob.removeprefix(EXCLUDED)))]
    return bool(matching) and not any(glob.startswith(EXCLUDED) for glob in matching)


def matches(folder: str, glob: str) -> bool:
    """To `fnmatch` a star also matches slashes, and `**/` cannot match nothing."""
    if "**" in glob:
        return fnmatchcase(folder, glob.replace("**/", "*")) or fnmatchcase(f"{folder}/", glob.replace("**/", "*"))
    return glob.count("/") == folder.count("/") and fnmatchcase(folder, glob)
