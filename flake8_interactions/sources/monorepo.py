"""The packages of a workspace, and the names by which they import each other and themselves."""

import os
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.decoding import decode
from flake8_interactions.sources.reading import read_file
from flake8_interactions.sources.tsconfig import Aliases

WORKSPACE_FILES = {True: ("pyproject.toml",), False: ("package.json", "pnpm-workspace.yaml")}


class Package(NamedTuple):
    folder: str
    exports: dict[str, list[str]]  # The files that package.json names for each subpath, such as "." or "./client".

    def candidates(self, subpath: str) -> list[str]:
        """Sources come first: a fix belongs there, and what is built from them is often not in the tree."""
        paths = [f"src{subpath}", *self.exports.get(f".{subpath}", ()), f".{subpath}"]
        return [os.path.join(self.folder, path) for path in paths]


def member_folders(root: str, python: bool) -> tuple[str, ...]:
    """There are none unless the folder is the top of a workspace."""
    if not any((text := _text(root, name)) and "workspace" in name + text for name in WORKSPACE_FILES[python]):
        return ()
    import glob

    from flake8_interactions.sources.manifests.workspaces import is_member, member_globs

    globs = member_globs(lambda name: _text(root, name), python)
    # `**` would lead through every node_modules.
    patterns = {pattern.replace("**", levels) for pattern in globs for levels in ("*", "*/*")}
    found = {os.path.normpath(path) for pattern in patterns for path in glob.glob(f"{pattern}/", root_dir=root)}
    return tuple(os.path.join(root, path) for path in sorted(found) if is_member(path.replace(os.sep, "/"), globs))


def packages_in(folders: tuple[str, ...]) -> dict[str, Package]:
    packages = {}
    for folder in folders:
        manifest = _manifest(folder)
        exports = manifest.get("exports") or manifest.get("main")
        is_by_subpath = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        packages[str(manifest.get("name"))] = Package(folder, _by_key(exports if is_by_subpath else {".": exports}))
    return packages


def subpath_imports(folder: str) -> Aliases:
    """The `#name`s by which a package imports its own files."""
    return Aliases(_by_key(_manifest(folder).get("imports")), folder, None)


def _manifest(folder: str) -> dict[str, object]:
    """One that is malformed says nothing, as the package manager refuses it."""
    import json

    try:
        manifest = json.loads(_text(folder, "package.json"))
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _by_key(table: object) -> dict[str, list[str]]:
    return {key: _files(value) for key, value in table.items()} if isinstance(table, dict) else {}


def _files(target: object) -> list[str]:
    """A path, or a table of them by condition."""
    if isinstance(target, dict):
        return [path for condition, value in target.items() if condition != "types" for path in _files(value)]
    return [target] if isinstance(target, str) else []


def _text(folder: str, name: str) -> str:
    try:
        return decode(read_file(os.path.join(folder, name))).text
    except UncheckableError:
        return ""
