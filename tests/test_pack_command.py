"""`flake8-interactions pack DIR`"""

import pytest

from flake8_interactions.cli.main import main
from flake8_interactions.cli.pack import BANNER, PACK


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_copies_the_pack_into_a_new_folder(tmp_path):
    assert main(["pack", str(tmp_path / "lint" / "gemini")]) == 0
    assert contents(tmp_path / "lint" / "gemini") == contents(PACK)


def test_updates_its_own_files_and_keeps_the_users(tmp_path):
    rules = tmp_path / "rules" / "python"
    rules.mkdir(parents=True)
    (rules / "GIA101.yml").write_text(f"{BANNER}\nid: outdated\n")
    (rules / "GIA000.yml").write_text(f"{BANNER}\nid: withdrawn\n")
    (rules / "mine.yml").write_bytes(b"id: mine\n")
    assert main(["pack", str(tmp_path)]) == 0
    assert contents(tmp_path) == contents(PACK) | {(rules / "mine.yml").relative_to(tmp_path): b"id: mine\n"}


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
