"""Every fixture gets the findings in its margin, and no others."""

import pytest

from benchmarks.labels import as_labels, expected_in, findings_of, lay_out, unmarked
from tests.expectations import FIXTURES, PROJECTS, SINGLE_FILES, found_in, lint

STRICT_FILES = sorted((FIXTURES / "strict").iterdir())


def name(path):
    return path.name


@pytest.mark.parametrize("path", SINGLE_FILES, ids=name)
def test_single_file(path):
    text = path.read_text(encoding="utf-8")
    assert found_in(lint(path.name, unmarked(text))) == expected_in(text)


@pytest.mark.parametrize("path", STRICT_FILES, ids=name)
def test_strict_rules_are_off_by_default(path):
    text = path.read_text(encoding="utf-8")
    assert found_in(lint(path.name, unmarked(text), strict=True)) == expected_in(text)
    assert lint(path.name, unmarked(text)) == []


@pytest.mark.parametrize("project", PROJECTS, ids=name)
def test_project(project, tmp_path):
    expected = lay_out(project, tmp_path)
    assert as_labels(findings_of([tmp_path]), tmp_path, expected) == expected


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
