"""Settings files, and the flags on top of them."""

import pytest

from tests.commands import working_folder
from tests.editing import (
    FRAGILE,
    LEGACY,
    PYTHON_CALL,
)

folder = pytest.fixture(working_folder, name="folder")

OWN = ".flake8-interactions.toml"
TABLE = "[tool.flake8-interactions]\n"
STRICT = PYTHON_CALL + 'client.interactions.create(model="gemini-3", input="Hi", response_modalities=["image"])\n'


@pytest.mark.parametrize(
    ("settings", "flags", "expected"),
    [
        ("", [], "101 102"),
        ("", ["--strict"], "101 102 904"),
        ("strict = true", ["--ignore=GIA1"], "904"),
        ("", ["--select=GIA"], "101 102"),
        ("", ["--select=gia9,GIA102"], "102 904"),
        ('select = ["GIA101"]\nignore = ["GIA1"]', [], "101"),
        ('ignore = ["GIA101"]', ["--ignore=GIA102"], ""),
        ('ignore = ["GIA101"]', ["--select=GIA101"], "101"),
    ],
)
def test_selection(folder, settings, flags, expected):
    folder.write({"a.py": LEGACY, "b.py": FRAGILE, "c.py": STRICT, "pyproject.toml": TABLE + settings})
    assert folder.check(*flags).codes == [f"GIA{number}" for number in expected.split()]


def test_the_nearest_settings_apply_and_pyproject_comes_first(folder):
    off = 'ignore = ["GIA101"]'
    folder.write({"a.py": LEGACY, "pyproject.toml": TABLE + off, OWN: ""})
    folder.write({"b/b.py": LEGACY, "b/pyproject.toml": "[tool.ruff]", f"b/{OWN}": ""})
    folder.write({"c/c.py": LEGACY, "c/pyproject.toml": "[tool.ruff]"})
    assert folder.check().paths == ["b/b.py"]


def test_a_glob_for_hidden_names_does_not_match_the_way_up(folder, monkeypatch):
    folder.write({"src/app.py": LEGACY, "tools/notes.txt": ""})
    monkeypatch.chdir("tools")
    assert folder.check("--exclude", ".*", "../src").codes == ["GIA101"]


@pytest.mark.parametrize("glob", ["old", "old/", "./src/old", "src/old/*.py", "**/old", "*_v1.py"])
def test_exclusion_spares_a_named_file_unless_it_is_forced(folder, glob):
    old, new = "src/old/app_v1.py", "src/older.py"
    folder.write({old: LEGACY, new: LEGACY})
    assert folder.check("--exclude", glob).paths == [new]
    folder.write({OWN: f'exclude = ["{glob}"]'})
    assert folder.check().paths == [new]
    assert folder.check(old, new).paths == [old, new]
    assert folder.check("--force-exclude", old, new).paths == [new]
    folder.write({OWN: f'exclude = ["{glob}"]\nforce-exclude = true'})
    assert folder.check(old) == (0, "", "No file was checked.\nSkipped 1 excluded file.\n")


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("stric = true", "'stric'"),
        ('strict = "yes"', "strict must be true or false"),
        ('select = "GIA1"', "select must be a list"),
        ("select = []", "select names no code"),
        ('ignore = ["GIA8"]', "'GIA8'"),
        ("select = [\n?", "line 3"),
        pytest.param("select = " + "[" * 5000, "recursion", id="nested"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(folder, settings, named):
    run = folder.write({"pyproject.toml": TABLE + settings}).check()
    assert run.status == 2
    assert "pyproject.toml: " in run.errors
    assert named in run.errors
