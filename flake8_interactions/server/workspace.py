"""The open files, and the engine's view of each."""

import os
from collections.abc import Callable
from functools import cached_property

from flake8_interactions.engine import Options, check
from flake8_interactions.findings import Finding, UsageError, cause_of
from flake8_interactions.fixer import fix
from flake8_interactions.rules.unchecked import unchecked
from flake8_interactions.server.buffers import Buffer
from flake8_interactions.server.surveys import Survey, SurveyedProject
from flake8_interactions.settings import Configuration, Settings
from flake8_interactions.sources.discovery import is_sdk_source, project_root
from flake8_interactions.sources.project import Project


class Review:
    """One file under one state of the workspace. Fixes cost time, so they are worked out only when asked for."""

    def __init__(self, path: str, project: SurveyedProject, settings: Settings) -> None:
        self.path, self.project = path, project
        self.options = Options(lambda _: settings._replace(unsafe_fixes=False))
        # A file of any other name may be one that a manifest includes, which the engine finds out.
        self.is_wanted = not is_sdk_source(path) and not settings.excludes(path)

    @cached_property
    def findings(self) -> list[Finding]:
        return self._check(self.options)

    @cached_property
    def findings_with_fixes(self) -> list[Finding]:
        return self.findings and self._check(self.options._replace(fixes=True))

    @cached_property
    def fixed(self) -> Project:
        """The project once this file has every safe fix."""
        if not self.findings:
            return self.project
        whole = Project(self.project.buffers, sorted(self.project.survey.members | {self.path}))
        return fix(whole, [self.path], self.options).project

    def _check(self, options: Options) -> list[Finding]:
        try:
            findings = check(self.project, [self.path], options).findings if self.is_wanted else []
        except Exception as error:  # Our own failure must replace the old diagnostics too.
            return [unchecked(self.path, cause_of(error))]
        return [finding for finding in findings if finding.location.path == self.path]


class Workspace:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.complain = complain
        self.buffers: dict[str, Buffer] = {}
        self._surveys: dict[str, Survey] = {}
        self._reviews: dict[str, Review] = {}
        self._complaints: dict[str, str] = {}

    def put(self, buffer: Buffer) -> None:
        self.buffers[buffer.path] = buffer
        self._reviews.clear()

    def remove(self, path: str) -> None:
        self.buffers.pop(path, None)
        self._complaints.pop(path, None)
        self.distrust_disk()

    def distrust_disk(self) -> None:
        self._reviews.clear()
        for survey in self._surveys.values():
            survey.is_current = False

    def review(self, path: str) -> Review:
        if path not in self._reviews:
            contents = {other: buffer.content for other, buffer in self.buffers.items()}
            if self.buffers[path].is_on_disk:
                survey, settings = self._survey(os.path.dirname(path)), self._settings(path)
            else:
                survey, settings = Survey(os.path.dirname(path)), Settings()
            self._reviews[path] = Review(path, SurveyedProject(contents, path, survey), settings)
        return self._reviews[path]

    def _survey(self, folder: str) -> Survey:
        root = project_root(folder) or folder
        survey = self._surveys.setdefault(root, Survey(root))
        if not survey.is_current:
            survey.update(self.buffers)
        return survey

    def _settings(self, path: str) -> Settings:
        """They are read each time, so they are right even where the editor does not watch files."""
        try:
            settings = Configuration().of_file(path)
        except UsageError as error:
            if str(error) not in self._complaints.values():
                self.complain(f"{error}. The default settings apply until this is mended.")
            self._complaints[path] = str(error)
            return Settings()
        self._complaints.pop(path, None)
        return settings
