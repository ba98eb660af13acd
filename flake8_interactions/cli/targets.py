"""From the command's paths to the files to check."""

import os
from collections import Counter
from collections.abc import Callable, Container
from functools import cache
from typing import NamedTuple

from flake8_interactions.findings import UsageError
from flake8_interactions.settings import Configuration
from flake8_interactions.sources.discovery import (
    ENVIRONMENT_MARKER,
    SKIPPED_FOLDERS,
    ancestors,
    entries_of,
    is_sdk_source,
    project_code,
    project_root,
    surroundings,
    walk,
)
from flake8_interactions.sources.documents import CODE_SUFFIXES, MARKDOWN_SUFFIXES, holds_code, is_checkable, suffix_of
from flake8_interactions.sources.includes import with_included
from flake8_interactions.sources.manifest_names import REQUIREMENTS_FOLDER, format_of, home_of


class Targets(NamedTuple):
    files: list[str]
    members: list[str]  # The code of their projects, through which values can reach them.
    skipped: Counter[str]  # By what they are, in the singular.


def find_targets(paths: list[str], configuration: Configuration, must_exist: bool = True) -> Targets:
    """A file that is named is checked even if a walk would skip it, unless exclusions are forced."""
    files: dict[str, None] = {}
    skipped: Counter[str] = Counter()
    walked: dict[str, list[str]] = {}
    folders: dict[str, None] = {}
    homes: set[str] = set()
    manifests_in = cache(_manifests_in)
    for given in paths:
        path = os.path.abspath(given)
        if must_exist and not os.path.exists(given):
            raise UsageError(f"{given or repr(given)}: no such file or folder")
        is_folder = os.path.isdir(path)
        folder = path if is_folder else os.path.dirname(path)
        settings = configuration.of_folder(folder)  # A bad setting is an error even where there is no file.
        if settings.force_exclude and (settings.excludes(path) or _is_dependency(path)):
            skipped["excluded folder" if is_folder else "excluded file"] += 1
            continue
        folders[folder] = None
        if is_folder:
            walked[path] = _checkable(walk(path, skipped))
            files |= dict.fromkeys(_wanted(walked[path], configuration, skipped))
        elif is_checkable(path) or not must_exist:
            files[path] = None
            if format_of(path):
                homes.add(home_of(path))
        elif home := _including_folder(path, manifests_in):
            files[path] = None
            homes.add(home)
        else:
            skipped["file of another type"] += 1
    members = dict.fromkeys(filter(holds_code, files))
    # A manifest that is named is judged by the code below it.
    for home in sorted(homes.difference(walked)):
        walked[home] = walk(home)
        members |= dict.fromkeys(project_code(walked[home]))
    for folder in {project_root(folder) or folder: None for folder in folders}:
        members |= dict.fromkeys(project_code(walked[folder] if folder in walked else surroundings(folder)))
    return Targets([*files], [*members], skipped)


def _including_folder(path: str, manifests_in: Callable[[str], Container[str]]) -> str | None:
    """The nearest folder, within the file's repository, whose manifests include the file."""
    for folder in ancestors(os.path.dirname(path)):
        if path in manifests_in(folder):
            return folder
        if os.path.exists(os.path.join(folder, ".git")):
            break
    return None


def _manifests_in(folder: str) -> Container[str]:
    folders = (folder, os.path.join(folder, REQUIREMENTS_FOLDER))
    return with_included(os.path.join(parent, name) for parent in folders for name in entries_of(parent))


def _is_dependency(path: str) -> bool:
    """Whether a walk from the working directory would skip it, whatever git ignores."""
    here = os.path.join(os.getcwd(), "")
    return is_sdk_source(path) or any(
        os.path.basename(folder) in SKIPPED_FOLDERS or os.path.exists(os.path.join(folder, ENVIRONMENT_MARKER))
        for folder in ancestors(path)
        if not here.startswith(os.path.join(folder, ""))
    )


def _checkable(paths: list[str]) -> list[str]:
    """Those of a known kind, and those that a manifest among them includes."""
    known = [*filter(is_checkable, paths)]
    included = with_included(path for path in known if suffix_of(path) not in CODE_SUFFIXES).keys() - known
    return sorted([*known, *included.intersection(paths)]) if included else known


def _wanted(paths: list[str], configuration: Configuration, skipped: Counter[str]) -> list[str]:
    wanted = []
    for path in paths:
        settings = configuration.of_file(path)
        if is_sdk_source(path):
            skipped["file of the SDK itself"] += 1
        elif settings.exclude and settings.excludes(path):
            skipped["excluded file"] += 1
        elif suffix_of(path) in MARKDOWN_SUFFIXES and not settings.docs:
            skipped["Markdown file (see --docs)"] += 1
        else:
            wanted.append(path)
    return wanted
