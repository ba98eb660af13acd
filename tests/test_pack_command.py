"""`flake8-interactions pack DIR`"""

from pathlib import Path

import pytest

from flake8_interactions.cli.main import main
from flake8_interactions.cli.pack import BANNER, PACK
from tests.test_pack import PYTHON, ast_grep, scan


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


WRITTEN = {name: f"{BANNER}\n".encode() + content for name, content in contents(PACK).items()}


def test_copies_the_pack_into_a_new_folder(tmp_path):
    assert main(["pack", str(tmp_path / "lint" / "gemini")]) == 0
    assert contents(tmp_path / "lint" / "gemini") == WRITTEN
    assert ast_grep("test", pack=tmp_path / "lint" / "gemini").returncode == 0


def test_updates_an_earlier_copy_and_keeps_the_users_files(tmp_path):
    """Any of the earlier files that stayed would keep the pack from loading, or its tests from passing."""
    uses_gone = "language: python\nrule: {kind: call, matches: gia-gone-python}\n"
    earlier = {
        "sgconfig.yml": "ruleDirs: [rules]\n",
        "rules/python/GIA101.yml": f"id: GIA101-python\n{uses_gone}",
        "rules/python/GIA000.yml": f"id: GIA000-python\n{uses_gone}",
        "utils/python/api-call.yml": f"id: gia-call-python\n{uses_gone}",
        "tests/python/GIA000.yml": "id: GIA000-python\ninvalid: [f()]\n",
        "tests/__snapshots__/GIA000-python-snapshot.yml": "id: GIA000-python\nsnapshots: {}\n",
    }
    own = {"rules/python/mine.yml": "id: mine\nlanguage: python\nrule: {pattern: print($A)}\n", "notes.txt": BANNER}
    pack = tmp_path / "lint"
    for name, text in ({name: f"{BANNER}\n{text}" for name, text in earlier.items()} | own).items():
        (pack / name).parent.mkdir(parents=True, exist_ok=True)
        (pack / name).write_bytes(text.encode())
    assert main(["pack", str(pack)]) == 0
    assert contents(pack) == WRITTEN | {Path(name): text.encode() for name, text in own.items()}
    (tmp_path / "app.py").write_text(PYTHON)
    assert {match["ruleId"] for match in scan(tmp_path / "app.py", pack)} == {"GIA101-python", "mine"}


@pytest.mark.parametrize("name", ["sgconfig.yml", "utils", "rules/tsx/GIA101.yml"])
def test_writes_nothing_if_a_file_of_the_users_is_in_the_way(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine\n")
    before = contents(tmp_path)
    assert main(["pack", str(tmp_path)]) == 2
    assert str(tmp_path / name) in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_does_not_write_through_a_link(tmp_path):
    (tmp_path / "sgconfig.yml").symlink_to(tmp_path / "elsewhere.yml")
    assert main(["pack", str(tmp_path)]) == 2
    assert contents(tmp_path) == {}
