"""The flake8 plugin."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from flake8_interactions import limits
from flake8_interactions.findings import Finding, cause_of
from flake8_interactions.sources.prefilter import mentions_api

if TYPE_CHECKING:
    import argparse


class Plugin:
    """flake8 picks the arguments by name. It needs `tree` to call a plugin once a file, though we parse `lines`."""

    strict = False
    reads_stdin = False
    session: Session | None = None

    def __init__(self, tree: object, filename: str, lines: list[str]) -> None:
        self.filename = filename
        self.text = "".join(lines)

    @staticmethod
    def add_options(manager: Any) -> None:
        manager.add_option(
            "--interactions-strict",
            action="store_true",
            parse_from_config=True,
            help="also report GIA901 to GIA905: code that works, but that a finished migration would not keep",
        )

    @classmethod
    def parse_options(cls, options: argparse.Namespace) -> None:
        cls.strict, cls.reads_stdin, cls.session = options.interactions_strict, "-" in options.filenames, None

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        from flake8_interactions.rules import telltales

        if not (any(word in self.text for word in telltales()) or mentions_api(self.text.encode(errors="replace"))):
            return
        from flake8_interactions.rules.unchecked import unchecked

        # Whatever flake8 hands over is Python, also a script without a suffix, or standard input.
        path = os.path.abspath(self.filename).removesuffix(".py") + ".py"
        is_saved = self.filename.endswith(".py") and not self.reads_stdin
        Plugin.session = Plugin.session or Session(self.strict)
        try:
            findings = Plugin.session.findings(path, self.text, is_saved=is_saved)
        except Exception as error:  # It would cost every other file its results.
            findings = [unchecked(path, cause_of(error))]
        for finding in findings:
            start = finding.location.start
            yield start.row, start.column - 1, f"{finding.rule.code} {finding.message}", Plugin


class Session:
    """What the files of one run share. The engine is imported only once a file may get a finding."""

    def __init__(self, strict: bool) -> None:
        from flake8_interactions.engine import Options
        from flake8_interactions.settings import Settings
        from flake8_interactions.sources.discovery import project_top
        from flake8_interactions.sources.project import Project

        self._options = Options(lambda _: Settings(strict=strict), noqa=False)
        self._disk = Project()  # So that each module that the files import is searched just once.
        self._top, self._by_file = cache(project_top), cache(self._check_project)

    def findings(self, path: str, text: str, *, is_saved: bool) -> list[Finding]:
        """Where nearly every file leads to all others, an analysis for each would be the same one again and again."""
        from flake8_interactions.engine import check
        from flake8_interactions.sources.project import closure

        if is_saved and len(closure([path], self._disk.imports, limits.PLUGIN_IMPORTS)) > limits.PLUGIN_IMPORTS:
            known = self._by_file(self._top(os.path.dirname(path)))
            if path in known:
                return known[path]
        return check(self._disk.with_buffers({path: text}), [path], self._options).findings

    def _check_project(self, folder: str) -> dict[str, list[Finding]]:
        from flake8_interactions.engine import check
        from flake8_interactions.sources.discovery import project_code, surroundings
        from flake8_interactions.sources.project import Project

        paths = [path for path in project_code(surroundings(folder)) if path.endswith(".py")]
        by_file: dict[str, list[Finding]] = {path: [] for path in paths}
        for finding in check(Project({}, paths), paths, self._options).findings:
            by_file[finding.location.path].append(finding)
        return by_file
