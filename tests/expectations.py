"""Fixtures are programs with their findings in the margin: `# expect: GIA101, GIA101`."""

import re
from collections import Counter
from pathlib import Path

from flake8_interactions.engine import Options, check
from flake8_interactions.settings import Settings
from flake8_interactions.sources.project import Project

FIXTURES = Path(__file__).parent / "fixtures"
MARKER = re.compile(r"[ \t]*(?:#|//) expect: (GIA\d{3}(?:, *GIA\d{3})*)[ \t]*$", re.MULTILINE)
SINGLE_FILES = sorted(path for folder in ("python", "javascript") for path in (FIXTURES / folder).iterdir())
PROJECTS = sorted((FIXTURES / "projects").iterdir())


def expected_in(text):
    """A count of (row, code)."""
    rows = enumerate(text.split("\n"), 1)
    return Counter(
        (row, code.strip()) for row, line in rows for codes in MARKER.findall(line) for code in codes.split(",")
    )


def unmarked(text):
    return MARKER.sub("", text)


def lint(name, text, *, strict=False, **options):
    """The findings of a file that stands alone."""
    path = f"/nowhere/{name}"
    return check(Project({path: text}), [path], Options(lambda _: Settings(strict=strict), **options)).findings


def found_in(findings):
    return Counter((finding.location.start.row, finding.rule.code) for finding in findings)
