"""The hooks, run by pre-commit itself."""

import os
import re
import subprocess
import sys

import pytest
import yaml

from flake8_interactions.sources.documents import CODE_SUFFIXES, is_checkable
from flake8_interactions.sources.manifest_names import FORMATS
from tests.editing import LEGACY, LEGACY_SCRIPT, MIGRATED
from tests.installing import ROOT, commit_everything, published_copy

HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
MANIFESTS = [*FORMATS, "requirements/dev.in", "dev-requirements.txt", "constraints.txt", "pylock.dev.toml"]


def test_one_hook_reports_and_the_other_fixes(tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    for name, text in {"app.py": LEGACY, "app.ts": LEGACY_SCRIPT, "notes.md": f"```python\n{LEGACY}```\n"}.items():
        (work / name).write_text(text)
    command = [sys.executable, "-m", "pre_commit", "try-repo", published_copy(tmp_path / "source"), "--all-files"]
    environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    result = subprocess.run(command, cwd=commit_everything(work), env=environment, capture_output=True, text=True)
    assert result.returncode == 1, result.stdout
    reported, fixed = result.stdout.split("- hook id: ")[1:]
    assert re.findall(r"--> (\S+)", reported) == ["app.py:5:19", "app.ts:5:25"]
    assert "files were modified" not in reported
    assert "files were modified" in fixed
    assert (work / "app.py").read_text() == MIGRATED
    assert "flattenSteps(interaction" in (work / "app.ts").read_text()


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_is_given_the_files_that_check_looks_at(hook):
    wanted = [*(f"src/app{suffix}" for suffix in CODE_SUFFIXES), *MANIFESTS]
    assert [name for name in wanted if not (is_checkable(f"/{name}") and re.search(hook["files"], name))] == []
    assert re.search(hook["files"], "skills/v1.0/ask")
    assert [name for name in ("README.md", "data.json", "notes.txt") if re.search(hook["files"], name)] == []
