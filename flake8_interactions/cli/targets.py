"""From the command's paths to the files to check."""

import os
from collections import Counter
from typing import NamedTuple

from flake8_interactions.findings import UsageError
from flake8_interactions.settings import Configuration
from flake8_interactions.sources.discovery import is_sdk_source, project_code, project_root, surroundings, walk
from flake8_interactions.sources.documents import MARKDOWN_SUFFIXES, holds_code, is_checkable, suffix_of
from flake8_interactions.sources.manifest_names import home_of


class Targets(NamedTuple):
    files: list[str]
    members: list[str]  # The code of their projects, through which values can reach them.
    skipped: Counter[str]  # By what they are, in the singular.


def find_targets(paths: list[str], configuration: Configuration, must_exist: bool = True) -> Targets:
    """A file that is named is checked even if a walk would skip it."""
    files: dict[str, None] = {}
    skipped: Counter[str] = Counter()
    walked: dict[str, list[str]] = {}
    folders: dict[str, None] = {}
    homes: set[str] = set()
    for given in paths:
        path = os.path.abspath(given)
        if must_exist and not os.path.exists(path):
            raise UsageError(f"{given}: no such file or folder")
        is_folder = os.path.isdir(path)
        folders[path if is_folder else os.path.dirname(path)] = None
        configuration.of_folder(path if is_folder else os.path.dirname(path))  # A bad setting is an error even here.
        if is_folder:
            walked[path] = walk(path)
            files |= dict.fromkeys(_wanted(walked[path], configuration, skipped))
        elif is_checkable(path):
            files[path] = None
            if not holds_code(path):
                homes.add(home_of(path))
        else:
            skipped["file of another type"] += 1
    members = dict.fromkeys(filter(holds_code, files))
    # A manifest that is named is judged by the code below it.
    for home in sorted(homes.difference(walked)):
        walked[home] = walk(home)
        members |= dict.fromkeys(project_code(walked[home]))
    for folder in {project_root(folder) or folder: None for folder in folders}:
        members |= dict.fromkeys(project_code(walked.get(folder) or surroundings(folder)))
    return Targets([*files], [*members], skipped)


def _wanted(paths: list[str], configuration: Configuration, skipped: Counter[str]) -> list[str]:
    wanted = []
    for path in filter(is_checkable, paths):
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
