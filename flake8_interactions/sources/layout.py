"""What one run has seen of the file system."""

import os
from collections.abc import Callable
from functools import cache, partial

from flake8_interactions.sources.discovery import entries_of, is_project_top, project_root
from flake8_interactions.sources.languages import Language
from flake8_interactions.sources.workspaces import WORKSPACE_FILES, member_folders


class Layout:
    def __init__(self) -> None:
        self.entries = cache(entries_of)
        self.root = cache(partial(project_root, is_top=cache(is_project_top)))
        self.members: Callable[[str, Language], tuple[str, ...]] = cache(self._workspace_members)

    def _workspace_members(self, folder: str, language: Language) -> tuple[str, ...]:
        entries = self.entries(folder)
        if not entries.isdisjoint(WORKSPACE_FILES[language]) and (members := member_folders(folder, language)):
            return members
        return (
            ()
            if ".git" in entries or folder == os.path.dirname(folder)
            else self.members(os.path.dirname(folder), language)
        )

    def is_file(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return name in self.entries(folder)
