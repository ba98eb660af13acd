"""The plugin, under a real flake8."""

import shutil

import pytest

from flake8_interactions import limits, parts
from flake8_interactions.plugin import Plugin
from tests.commands import FLAKE8, working_folder
from tests.editing import (
    FRAGILE,
    LEGACY,
    MIGRATED,
    PYTHON_CALL,
)
from tests.expectations import FIXTURES

folder = pytest.fixture(working_folder, name="folder")


def test_it_agrees_with_the_command_on_every_fixture(folder):
    for kind in "python", "strict":
        shutil.copytree(FIXTURES / kind, folder.path / kind, ignore=shutil.ignore_patterns("*js"))
    folder.write({"wide.py": PYTHON_CALL + 'print("é😀", interaction.outputs)\n'})
    run = folder.spawn(*FLAKE8, "--jobs=2", "--interactions-strict")
    assert run.errors == ""
    assert sorted(run.output.replace("./", "").splitlines()) == sorted(
        folder.check("--strict").output.replace("./", "").splitlines()
    )
    assert "wide.py:5:25 GIA101" in run.places
    assert {"GIA101", "GIA901"} <= set(run.codes)


def test_flake8s_own_selection_and_suppression_apply(folder):
    silenced = LEGACY.replace(".text)", ".text)  # noqa: GIA101")
    folder.write({"a.py": LEGACY, "b.py": silenced, "c.py": FRAGILE, ".flake8-interactions.toml": 'ignore = ["GIA"]'})
    assert folder.spawn(*FLAKE8[:-1]).paths == ["a.py", "c.py"]
    assert folder.spawn(*FLAKE8, "--select=GIA101", "--disable-noqa").paths == ["a.py", "b.py"]


def test_a_status_that_is_tested_on_an_imported_reply(folder):
    folder.write(
        {"gateway.py": MIGRATED, "app.py": "from gateway import interaction\ninteraction.status in ('error',)\n"}
    )
    assert folder.spawn(*FLAKE8).paths == ["app.py"]


def test_files_that_all_lead_to_each_other_share_one_analysis(folder, monkeypatch):
    count, analyses, run_rules = limits.PLUGIN_IMPORTS + 1, [], parts.run_rules
    reader = "import m{}\nfrom gateway import interaction\nprint(interaction.outputs)\n"
    ring = {f"m{number}.py": reader.format((number + 1) % count) for number in range(count)}
    folder.write(ring | {"gateway.py": MIGRATED})
    with monkeypatch.context() as patch:
        patch.setattr(parts, "run_rules", lambda *arguments: analyses.append(1) or run_rules(*arguments))
        patch.setattr(Plugin, "session", None)
        found = [message[:6] for name, text in ring.items() for _, _, message, _ in Plugin(None, name, [text]).run()]
    assert (found, len(analyses)) == (["GIA101"] * count, 1)
    unsaved = folder.spawn(*FLAKE8, "--stdin-display-name=m0.py", "-", stdin="\n" + ring["m0.py"])
    assert unsaved.places == ["m0.py:4:19 GIA101"]


def test_standard_input(folder):
    folder.write({"app.py": MIGRATED})
    run = folder.spawn(*FLAKE8, "--stdin-display-name=app.py", "-", stdin=LEGACY.replace("\n", "\r\n"))
    assert run.places == ["app.py:5:19 GIA101"]


def test_a_file_past_a_limit_costs_no_other_its_findings(folder):
    folder.write({"a.py": LEGACY + f"# {'x' * 4_000_000}\n", "b.py": LEGACY, "script": LEGACY})
    assert folder.spawn(*FLAKE8, "a.py", "b.py", "script").codes == ["GIA001", "GIA101", "GIA101"]


def test_an_internal_failure_is_a_finding(monkeypatch):
    monkeypatch.setattr("flake8_interactions.engine.check", lambda *_: 1 / 0)
    ((row, column, message, _),) = Plugin(None, "app.py", [LEGACY]).run()
    assert (row, column, message[:6]) == (1, 0, "GIA001")
    assert "ZeroDivisionError" in message
