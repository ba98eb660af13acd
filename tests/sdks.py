"""The real SDKs of both eras, installed on first use into .cache/sdks."""

import enum
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

CACHE = Path(__file__).resolve().parent.parent / ".cache" / "sdks"


class Era(enum.Enum):
    LEGACY = "legacy"
    CURRENT = "current"


PYTHON_VERSIONS = {Era.LEGACY: "1.75.0", Era.CURRENT: "3.12.0"}
NODE_VERSIONS = {Era.LEGACY: "1.52.0", Era.CURRENT: "3.12.0"}
TYPESCRIPT_VERSION = "7.1.2"
NODE_TYPES_VERSION = "26.6.12"
PRETTIER_VERSION = "3.10.3"


def python_sdk(era: Era | str) -> Path:
    """The folder that holds google-genai, of an era or a version, and its dependencies, for PYTHONPATH."""
    version = PYTHON_VERSIONS[era] if isinstance(era, Era) else era
    return _installed(
        f"{sys.implementation.cache_tag}-genai-{version}",
        lambda folder: [sys.executable, "-m", "pip", "install", "--target", folder, f"google-genai=={version}"],
    )


def node_sdk(era: Era | str) -> Path:
    """The node_modules folder that holds @google/genai and TypeScript."""
    version = NODE_VERSIONS[era] if isinstance(era, Era) else era
    packages = [f"@google/genai@{version}", f"typescript@{TYPESCRIPT_VERSION}", f"@types/node@{NODE_TYPES_VERSION}"]
    return _node_modules(f"node-genai-{version}-typescript-{TYPESCRIPT_VERSION}-types-{NODE_TYPES_VERSION}", packages)


def prettier() -> Path:
    return _node_modules(f"prettier-{PRETTIER_VERSION}", [f"prettier@{PRETTIER_VERSION}"]) / ".bin" / "prettier"


def _node_modules(name: str, packages: list[str]) -> Path:
    if not shutil.which("node"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Node.js is not on PATH, and the JavaScript SDKs need it")
    options = ["--ignore-scripts", "--no-audit"]
    return _installed(name, lambda folder: ["npm", "install", "--prefix", folder, *options, *packages]) / "node_modules"


def python_command(era: Era | str) -> list[str]:
    """Start a Python that sees this era's SDK, and none of the packages that the tests themselves use."""
    return ["env", f"PYTHONPATH={python_sdk(era)}", sys.executable, "-S", "-X", "utf8"]


def make_node_project(folder: Path, era: Era) -> None:
    """Let the ES modules in `folder` import this era's SDK."""
    (folder / "node_modules").symlink_to(node_sdk(era))
    (folder / "package.json").write_text('{"type": "module"}')


def tsc(project: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run `tsc --strict` in a folder that `make_node_project` has prepared."""
    options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node"]
    command = [project / "node_modules" / ".bin" / "tsc", *options, "--pretty", "false", *arguments]
    return subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")


def _installed(name: str, command: Callable[[Path], list[str | Path]]) -> Path:
    folder = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Each pytest-xdist worker comes here.
        if not folder.exists():
            # The folder gets its name last, so that an interrupted install is never taken for a whole one.
            partial = CACHE / f"{name}.partial"
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            subprocess.run(command(partial), check=True)
            partial.rename(folder)
    return folder
