"""What is remembered about a project's files on disk, so that a keystroke neither walks nor reads them all."""

import os
from collections.abc import Container, Mapping

from flake8_interactions.sources.discovery import project_code, surroundings
from flake8_interactions.sources.documents import suffix_of
from flake8_interactions.sources.prefilter import mentions_api
from flake8_interactions.sources.project import Project


class Survey:
    """The code around a folder: which of it mentions the API, and what imports what."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.stamps: dict[str, tuple[int, int]] = {}
        self.project = Project()
        self.members: frozenset[str] = frozenset()
        self.seeds: frozenset[str] = frozenset()
        self.is_current = False

    def update(self, buffered: Container[str]) -> None:
        """Look at the disk again. A save of an open file is no news, since its buffer stands in for it."""
        self.is_current = True
        paths = surroundings(self.folder)
        members = project_code(paths)
        stamps = {path: _stamp(path) for path in (*members, *(path for path in paths if suffix_of(path) == ".json"))}
        fresh = {path for path, stamp in stamps.items() if self.stamps.get(path) != stamp}
        if stamps.keys() == self.stamps.keys() and all(path in buffered for path in fresh):
            return
        self.stamps, self.project, self.members = stamps, Project({}, members), frozenset(members)
        mentioning = (path for path in fresh & self.members if mentions_api(self.project.search_text(path)))
        self.seeds = (self.seeds & self.members).difference(fresh).union(mentioning)


class SurveyedProject(Project):
    """Gives the findings of the whole project, though its members are only the open files and those of the API.

    The engine reads every member to find the second kind, and asks `importers` about all the others.
    """

    def __init__(self, buffers: Mapping[str, str], target: str, survey: Survey) -> None:
        opened = survey.members.intersection(buffers) | {target}
        super().__init__(buffers, sorted(survey.seeds | opened))
        self.survey = survey
        self.opened = opened

    def importers(self, path: str) -> list[str]:
        saved = (importer for importer in self.survey.project.importers(path) if importer not in self.buffers)
        return sorted([*saved, *(other for other in self.opened - {path} if path in self.imports(other))])


def _stamp(path: str) -> tuple[int, int]:
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0  # A link to nothing, or a file that went during the walk.
    return status.st_mtime_ns, status.st_size
