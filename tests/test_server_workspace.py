"""The server's view of a project gives the command's findings, without reading the project again."""

import shutil

import pytest

from flake8_interactions.cli.targets import find_targets
from flake8_interactions.engine import Options, check
from flake8_interactions.server import surveys
from flake8_interactions.server.buffers import Buffer
from flake8_interactions.server.workspace import Workspace
from flake8_interactions.settings import Configuration
from flake8_interactions.sources import project
from tests.editing import LEGACY
from tests.expectations import PROJECTS


def findings_of(workspace, path, text):
    workspace.put(Buffer(str(path), text, {}))
    return workspace.review(str(path)).findings


@pytest.mark.parametrize("folder", PROJECTS, ids=lambda folder: folder.name)
def test_each_file_gets_the_findings_of_the_command(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / folder.name)
    (copy / ".git").mkdir()
    configuration = Configuration(docs=True)
    paths = find_targets([str(copy)], configuration).files
    assert paths
    workspace = Workspace(pytest.fail)
    for path in paths:
        members = find_targets([path], configuration).members
        expected = check(project.Project({}, members), [path], Options(configuration.of_file)).findings
        assert findings_of(workspace, path, (copy / path).read_text("utf-8")) == expected
        workspace.remove(path)


def test_a_keystroke_neither_walks_the_project_nor_reads_its_other_files(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    for number in range(20):
        (tmp_path / f"module{number}.py").write_text(f"import module{number + 1}\n")
    app = tmp_path / "app.py"
    app.write_text("")
    workspace = Workspace(pytest.fail)
    assert findings_of(workspace, app, LEGACY)
    touched = []
    monkeypatch.setattr(project, "read_file", touched.append)
    app.write_text(LEGACY)
    workspace.distrust_disk()  # A save walks the project, and reads nothing.
    assert findings_of(workspace, app, LEGACY)
    monkeypatch.setattr(surveys, "surroundings", touched.append)
    assert [finding.rule.code for finding in findings_of(workspace, app, "\n" + LEGACY)] == ["GIA101"]
    assert touched == []
