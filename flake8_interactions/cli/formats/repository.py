"""What the CI formats share: a platform knows a file by its path in the repository, and knows nothing of cells."""

import os
from functools import cache

from flake8_interactions.cli.terminal import printable
from flake8_interactions.findings import Finding, Location
from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.paths import relative
from flake8_interactions.sources.placement import Placement
from flake8_interactions.sources.project import Project


class Repository:
    def __init__(self, project: Project) -> None:
        self.placement = Placement(project)
        self._top = cache(_top)

    def place(self, location: Location) -> Location:
        """With a relative path that has forward slashes, and with the rows of the file itself."""
        here = os.getcwd()
        top = self._top(here)
        # The working directory's repository comes first, so that a submodule's file keeps the submodule's path.
        if top is None or not location.path.startswith(os.path.join(top, "")):
            top = self._top(os.path.dirname(location.path)) or top or here
        return self.placement.in_file(location)._replace(path=relative(location.path, top))


def description(finding: Finding) -> str:
    """The message, and the cell that a reader will look for."""
    location = finding.location
    cell = f" (cell {location.cell}, line {location.start.row})" if location.cell else ""
    return printable(finding.message) + cell


def _top(folder: str) -> str | None:
    return next((top for top in ancestors(folder) if os.path.exists(os.path.join(top, ".git"))), None)
