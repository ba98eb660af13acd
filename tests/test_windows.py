"""Windows' paths, as far as `ntpath` can stand in for them."""

import ntpath
import os
from types import SimpleNamespace

import pytest

from flake8_interactions import settings
from flake8_interactions.cli import diffs, terminal
from flake8_interactions.cli.formats import repository, sarif
from flake8_interactions.findings import Location, Position
from flake8_interactions.sources import discovery, paths
from flake8_interactions.sources.project import Project

HERE = r"C:\work\app"


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    stand_in = SimpleNamespace(path=ntpath, sep="\\", getcwd=lambda: HERE, fsencode=os.fsencode)
    for module in settings, diffs, terminal, repository, sarif, discovery, paths:
        monkeypatch.setattr(module, "os", stand_in)


@pytest.mark.parametrize(
    ("glob", "path", "excluded"),
    [
        ("src/old", r"C:\work\app\src\old\a.py", True),
        (".\\src\\old\\", r"c:\work\app\src\old\a.py", True),
        ("old", r"D:\old\a.py", True),
        ("src/old", r"D:\new\a.py", False),
        (r"D:\old", r"D:\old\a.py", True),
    ],
)
def test_exclusions(glob, path, excluded):
    assert settings.Exclusion(HERE, glob).matches(path) is excluded


@pytest.mark.parametrize(
    ("path", "shown", "uri"),
    [
        (r"C:\work\app\src\a b.py", r"src\a b.py", "src/a%20b.py"),
        (r"D:\a b.py", r"D:\a b.py", "file:///D:/a%20b.py"),
        (r"\\host\share\a.py", r"\\host\share\a.py", "file://host/share/a.py"),
    ],
)
def test_reports(path, shown, uri):
    place = repository.Repository(Project()).place(Location(path, None, Position(1, 1), Position(1, 1)))
    assert (terminal.shown_path(path), sarif._artifact(place)["uri"]) == (shown, uri)


@pytest.mark.parametrize(("path", "name"), [(r"C:\work\app\src\a.py", b"src/a.py"), (r"D:\a.py", b"D:/a.py")])
def test_a_diff_has_forward_slashes_and_the_line_ends_of_its_file(path, name, capsysbinary):
    diffs.show_diff({path: (b"a\r\n", b"b\r\n")})
    assert capsysbinary.readouterr().out == b"--- a/%s\n+++ b/%s\n@@ -1 +1 @@\n-a\r\n+b\r\n" % (name, name)
