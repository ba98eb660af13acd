"""What the tests need to set the tool up as its users do."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = Path(sysconfig.get_path("scripts"))
PACKAGED = ("pyproject.toml", "README.md", ".gitignore", ".pre-commit-hooks.yaml")


def commit_everything(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in ["init"], ["add", "."], ["commit", "--no-verify", "--message=Start"]:
        subprocess.run([*git, *arguments], cwd=folder, check=True, capture_output=True)
    return folder


def published_copy(folder):
    """A git repository of the working tree's package, so that what is not yet committed is tested too."""
    shutil.copytree(ROOT / "flake8_interactions", folder / "flake8_interactions")
    for name in PACKAGED:
        shutil.copy(ROOT / name, folder)
    return commit_everything(folder)


def documented(page, language):
    """The code blocks of a page under docs/."""
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))
