"""The flake8 plugin."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from flake8_interactions.findings import cause_of
from flake8_interactions.sources.prefilter import mentions_api

if TYPE_CHECKING:
    import argparse

    from flake8_interactions.sources.project import Project


class Plugin:
    """flake8 picks the arguments by name. It needs `tree` to call a plugin once a file, though we parse `lines`."""

    strict = False
    # Shared by the files of one run, so that each module that they import is searched just once.
    disk: Project | None = None

    def __init__(self, tree: object, filename: str, lines: list[str]) -> None:
        self.filename = filename
        self.text = "".join(lines)

    @staticmethod
    def add_options(manager: Any) -> None:
        manager.add_option(
            "--interactions-strict",
            action="store_true",
            parse_from_config=True,
            help="also report GIA901 to GIA904: code that works, but that a finished migration would not keep",
        )

    @classmethod
    def parse_options(cls, options: argparse.Namespace) -> None:
        cls.strict, cls.disk = options.interactions_strict, None

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        from flake8_interactions.rules import telltales

        if not (any(word in self.text for word in telltales()) or mentions_api(self.text.encode(errors="replace"))):
            return
        from flake8_interactions.engine import Options, check
        from flake8_interactions.rules.unchecked import unchecked
        from flake8_interactions.settings import Settings
        from flake8_interactions.sources.project import Project

        # Whatever flake8 hands over is Python, also a script without a suffix, or standard input.
        path = os.path.abspath(self.filename).removesuffix(".py") + ".py"
        options = Options(lambda _: Settings(strict=self.strict), noqa=False)
        Plugin.disk = Plugin.disk or Project()
        try:
            findings = check(Plugin.disk.with_buffers({path: self.text}), [path], options).findings
        except Exception as error:  # It would cost every other file its results.
            findings = [unchecked(path, cause_of(error))]
        for finding in findings:
            start = finding.location.start
            yield start.row, start.column - 1, f"{finding.rule.code} {finding.message}", Plugin
