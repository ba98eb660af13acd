"""Every fixture gets the findings in its margin, and no others."""

from collections import Counter

import pytest

from flake8_interactions.cli.targets import find_targets
from flake8_interactions.engine import Options, check
from flake8_interactions.settings import Configuration
from flake8_interactions.sources.project import Project
from tests.expectations import FIXTURES, PROJECTS, SINGLE_FILES, expected_in, found_in, lint, unmarked

STRICT_FILES = sorted((FIXTURES / "strict").iterdir())
# For files that cannot have a comment: lines of `path ROW CODE`, where ROW is `CELL:ROW` in a notebook, or `*`.
LISTED = "expected.txt"


def name(path):
    return path.name


@pytest.mark.parametrize("exhaustive", [False, True], ids=["default", "exhaustive"])
@pytest.mark.parametrize("path", SINGLE_FILES, ids=name)
def test_single_file(path, exhaustive):
    text = path.read_text(encoding="utf-8")
    assert found_in(lint(path.name, unmarked(text), exhaustive=exhaustive)) == expected_in(text)


@pytest.mark.parametrize("path", STRICT_FILES, ids=name)
def test_strict_rules_are_off_by_default(path):
    text = path.read_text(encoding="utf-8")
    assert found_in(lint(path.name, unmarked(text), strict=True)) == expected_in(text)
    assert lint(path.name, unmarked(text)) == []


def lay_out(project, folder):
    """Copy a project without its expectations, and return those."""
    expected = Counter()
    for path in filter(lambda path: path.is_file(), project.rglob("*")):
        relative, text = path.relative_to(project).as_posix(), path.read_text(encoding="utf-8")
        if relative == LISTED:
            expected.update(tuple(line.split()) for line in text.splitlines())
        else:
            expected.update({(relative, str(row), code): count for (row, code), count in expected_in(text).items()})
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_text(unmarked(text), encoding="utf-8")
    return expected


def findings_of(paths, **options):
    configuration = Configuration(docs=True)
    targets = find_targets([str(path) for path in paths], configuration)
    return check(Project({}, targets.members), targets.files, Options(configuration.of_file, **options)).findings


@pytest.mark.parametrize("exhaustive", [False, True], ids=["default", "exhaustive"])
@pytest.mark.parametrize("project", PROJECTS, ids=name)
def test_project(project, exhaustive, tmp_path):
    expected = lay_out(project, tmp_path)
    found = Counter()
    for finding in findings_of([tmp_path], exhaustive=exhaustive):
        path, cell, start, _ = finding.location
        relative, code = path.removeprefix(f"{tmp_path}/"), finding.rule.code
        row = "*" if (relative, "*", code) in expected else f"{cell}:{start.row}" if cell else str(start.row)
        found[relative, row, code] += 1
    assert found == expected


@pytest.mark.parametrize("project", PROJECTS, ids=name)
def test_one_file_of_a_project_gets_what_it_gets_with_the_rest(project, tmp_path):
    lay_out(project, tmp_path)
    (tmp_path / ".git").mkdir()
    together = [finding.order() for finding in findings_of([tmp_path])]
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert sorted(finding.order() for path in files for finding in findings_of([path])) == together


def test_a_file_that_never_mentions_the_api_is_not_parsed(monkeypatch):
    parsed = []
    monkeypatch.setattr("flake8_interactions.syntax.parsing.SgRoot", lambda code, language: parsed.append(code))
    assert lint("model.py", "def first(result):\n    return result.outputs[0].text\n") == []
    assert parsed == []
    lint("model.py", "client.interactions.create(model=model, input=text)\n")
    assert len(parsed) == 1
