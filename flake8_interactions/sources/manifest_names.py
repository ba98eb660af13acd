"""The kinds of file that state the version of an SDK. Every run asks this, so it stands apart from their readers."""

import os
import re
from enum import Enum
from typing import NamedTuple


class Traits(NamedTuple):
    title: str
    is_python: bool
    names: tuple[str, ...] = ()  # Empty where it is part of a file of code.
    comment: str | None = None  # What opens one, in a file that people write.
    # Without one of these, the file only holds the settings of tools, and its folder is no package.
    words: tuple[str, ...] = ("",)
    tool: str | None = None  # The package manager, if only one reads it.
    command: str | None = None  # What updates a package in it, if it is a lockfile.


def _lockfile(is_python: bool, tool: str | None, command: str, *names: str) -> Traits:
    return Traits(names[0], is_python, names, tool=tool, command=command)


class Format(Enum):
    REQUIREMENTS = Traits("requirements", True, ("requirements.txt",), "#", tool="pip")
    PYPROJECT = Traits("pyproject", True, ("pyproject.toml",), "#", ("dependenc",))
    UV_TOML = Traits("uv's settings", True, ("uv.toml",), "#", ())
    SETUP_CFG = Traits("setup.cfg", True, ("setup.cfg",), "#", ("install_requires", "extras_require"))
    SETUP_PY = Traits("setup.py", True, ("setup.py",), "#", ("setuptools", "distutils", "setup("))
    PIPFILE = Traits("Pipfile", True, ("Pipfile",), "#", tool="pipenv")
    INSTALL_LINES = Traits("a notebook's install lines", True)
    INLINE_SCRIPT = Traits("inline script metadata", True)
    PIPFILE_LOCK = _lockfile(True, "pipenv", "pipenv update {}", "Pipfile.lock")
    UV_LOCK = _lockfile(True, "uv", "uv lock --upgrade-package {}", "uv.lock")
    POETRY_LOCK = _lockfile(True, "poetry", "poetry update {}", "poetry.lock")
    PDM_LOCK = _lockfile(True, "pdm", "pdm update {}", "pdm.lock")
    PYLOCK = _lockfile(True, None, "pip lock", "pylock.toml")

    PACKAGE_JSON = Traits("package.json", False, ("package.json",), None, ("ependencies", "workspaces"))
    PNPM_WORKSPACE = Traits("pnpm's workspace", False, ("pnpm-workspace.yaml",), "#", (), "pnpm")
    YARN_SETTINGS = Traits("Yarn's settings", False, (".yarnrc.yml",), "#", (), "yarn")
    DENO_JSON = Traits("deno.json", False, ("deno.json", "deno.jsonc"), "//", ("import", "workspace"))
    IMPORT_MAP = Traits("an import map", False, ("import_map.json",), None, ("genai",))
    PAGE_MAP = Traits("a page's import map", False)
    SPECIFIERS = Traits("the versions in imports", False)
    NPM_LOCK = _lockfile(False, "npm", "npm update {}", "package-lock.json", "npm-shrinkwrap.json")
    PNPM_LOCK = _lockfile(False, "pnpm", "pnpm update --recursive {}", "pnpm-lock.yaml")
    YARN_LOCK = _lockfile(False, "yarn", "yarn upgrade {}", "yarn.lock")
    BUN_LOCK = _lockfile(False, "bun", "bun update {}", "bun.lock")
    DENO_LOCK = _lockfile(False, "deno", "deno outdated --update {}", "deno.lock")

    @property
    def is_lockfile(self) -> bool:
        return self.value.command is not None


FORMATS = {name: format for format in Format for name in format.value.names}
REQUIREMENTS_FOLDER = "requirements"
REQUIREMENTS_SUFFIXES = (".txt", ".in")


def format_of(path: str) -> Format | None:
    """By its name alone. A file of any name is a manifest too where another includes it."""
    folder, _, name = path.rpartition(os.sep)
    if name.lower().endswith(REQUIREMENTS_SUFFIXES):
        is_named = re.search(r"(?i)requirements|^constraints", name) or _is_requirements_folder(folder)
        return Format.REQUIREMENTS if is_named else None
    return FORMATS.get(re.sub(r"^pylock\.[^.]+\.", "pylock.", name) if name.startswith("pylock.") else name)


def home_of(path: str) -> str:
    """The folder of the package that a manifest describes."""
    folder = os.path.dirname(path)
    is_filed_away = path.lower().endswith(REQUIREMENTS_SUFFIXES) and _is_requirements_folder(folder)
    return os.path.dirname(folder) if is_filed_away else folder


def _is_requirements_folder(folder: str) -> bool:
    return os.path.basename(folder) == REQUIREMENTS_FOLDER
