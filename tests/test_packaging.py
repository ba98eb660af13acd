"""The tool works once it is installed, far from the checkout."""

import configparser
import subprocess
import sys
import tomllib
import venv

import pytest

from tests.editing import LEGACY, LEGACY_SCRIPT, codes, editing
from tests.installing import ROOT, SCRIPTS, published_copy


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def install(environment, requirement):
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], check=True)


def from_the_wheel(source, environment):
    """`build` makes the sdist, and then the wheel from that, so a file that either lacks is missed."""
    subprocess.run([sys.executable, "-m", "build", source], check=True)
    (wheel,) = source.glob("dist/*.whl")
    install(environment, wheel)
    without_extra = run(environment, environment / "bin" / "flake8-interactions", "server")
    assert without_extra.returncode == 2
    assert "pip install '.[server]'" in without_extra.stderr
    install(environment, f"{wheel}[server]")


def from_a_git_url(source, environment):
    install(environment, f"flake8-interactions[server] @ git+file://localhost{source}")


@pytest.mark.parametrize("installer", [from_the_wheel, from_a_git_url])
async def test_every_front_end_works_once_installed(installer, tmp_path):
    environment, work = tmp_path / "environment", tmp_path / "work"
    venv.create(environment, symlinks=True)
    installer(published_copy(tmp_path / "source"), environment)
    tool = environment / "bin" / "flake8-interactions"
    work.mkdir()
    (work / "app.py").write_text(LEGACY)
    (work / "app.ts").write_text(LEGACY_SCRIPT)

    assert run(work, environment / "bin" / "flake8", "--select=GIA").stdout.startswith("./app.py:5:19: GIA101 ")
    checked = run(work, tool, "check", "--output-format", "concise")
    assert [line.split()[:2] for line in checked.stdout.splitlines()] == [
        ["app.py:5:19:", "GIA101"],
        ["app.ts:5:25:", "GIA101"],
    ]
    assert "## Complete examples" in run(work, tool, "rule", "GIA205").stdout
    async with editing(work, command=[str(tool)]) as editor:
        assert codes(await editor.open("app.py", LEGACY)) == ["GIA101"]
    assert run(work, tool, "pack", "pack").returncode == 0
    scanned = run(work, SCRIPTS / "ast-grep", "scan", "--config", "pack/sgconfig.yml", "app.ts")
    assert "gia101" in scanned.stdout.lower()


def test_tox_tries_the_oldest_flake8_that_is_declared():
    tox = configparser.ConfigParser()
    tox.read(ROOT / "tox.ini")
    oldest = tox["testenv:oldest-flake8"]["deps"].replace("==", ">=").removesuffix(".0")
    assert oldest in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
