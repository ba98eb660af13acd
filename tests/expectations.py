"""The fixtures, and how a test checks one file. benchmarks/labels.py reads the findings in their margins."""

from collections import Counter
from pathlib import Path

from flake8_interactions.engine import Options, check
from flake8_interactions.settings import Settings
from flake8_interactions.sources.project import Project

FIXTURES = Path(__file__).parent / "fixtures"
SINGLE_FILES = sorted(path for folder in ("python", "javascript") for path in (FIXTURES / folder).iterdir())
PROJECTS = sorted((FIXTURES / "projects").iterdir())


def lint(name, text, *, strict=False, **options):
    """The findings of a file that stands alone."""
    path = f"/nowhere/{name}"
    return check(Project({path: text}), [path], Options(lambda _: Settings(strict=strict), **options)).findings


def found_in(findings):
    return Counter((finding.location.start.row, finding.rule.code) for finding in findings)
