"""The kinds of file that state the version of an SDK. Every run asks this, so it stands apart from their readers."""

import os
import re
from enum import Enum
from typing import NamedTuple

from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language


class Traits(NamedTuple):
    title: str
    language: Language
    names: tuple[str, ...] = ()  # Empty where it is part of a file of code.
    comment: str | None = None  # What opens one, in a file that people write.
    # Without one of these, the file only holds the settings of tools, and its folder is no package.
    words: tuple[str, ...] = ("",)
    tool: str | None = None  # The package manager, if only one reads it.
    command: str | None = None  # What updates a package in it, if it is a lockfile.


def _lockfile(language: Language, tool: str | None, command: str, *names: str) -> Traits:
    return Traits(names[0], language, names, tool=tool, command=command)


class Format(Enum):
    REQUIREMENTS = Traits("requirements", PYTHON, ("requirements.txt",), "#", tool="pip")
    PYPROJECT = Traits("pyproject", PYTHON, ("pyproject.toml",), "#", ("dependenc",))
    UV_TOML = Traits("uv's settings", PYTHON, ("uv.toml",), "#", ())
    SETUP_CFG = Traits("setup.cfg", PYTHON, ("setup.cfg",), "#", ("install_requires", "extras_require"))
    SETUP_PY = Traits("setup.py", PYTHON, ("setup.py",), "#", ("setuptools", "distutils", "setup("))
    PIPFILE = Traits("Pipfile", PYTHON, ("Pipfile",), "#", tool="pipenv")
    INSTALL_LINES = Traits("a notebook's install lines", PYTHON)
    INLINE_SCRIPT = Traits("inline script metadata", PYTHON)
    PIPFILE_LOCK = _lockfile(PYTHON, "pipenv", "pipenv update {}", "Pipfile.lock")
    UV_LOCK = _lockfile(PYTHON, "uv", "uv lock --upgrade-package {}", "uv.lock")
    POETRY_LOCK = _lockfile(PYTHON, "poetry", "poetry update {}", "poetry.lock")
    PDM_LOCK = _lockfile(PYTHON, "pdm", "pdm update {}", "pdm.lock")
    PYLOCK = _lockfile(PYTHON, None, "pip lock", "pylock.toml")

    PACKAGE_JSON = Traits("package.json", JAVASCRIPT, ("package.json",), None, ("ependencies", "workspaces"))
    PNPM_WORKSPACE = Traits("pnpm's workspace", JAVASCRIPT, ("pnpm-workspace.yaml",), "#", (), "pnpm")
    YARN_SETTINGS = Traits("Yarn's settings", JAVASCRIPT, (".yarnrc.yml",), "#", (), "yarn")
    DENO_JSON = Traits("deno.json", JAVASCRIPT, ("deno.json", "deno.jsonc"), "//", ("import", "workspace"))
    IMPORT_MAP = Traits("an import map", JAVASCRIPT, ("import_map.json",), None, ("genai",))
    PAGE_MAP = Traits("a page's import map", JAVASCRIPT)
    SPECIFIERS = Traits("the versions in imports", JAVASCRIPT)
    NPM_LOCK = _lockfile(JAVASCRIPT, "npm", "npm update {}", "package-lock.json", "npm-shrinkwrap.json")
    PNPM_LOCK = _lockfile(JAVASCRIPT, "pnpm", "pnpm update --recursive {}", "pnpm-lock.yaml")
    YARN_LOCK = _lockfile(JAVASCRIPT, "yarn", "yarn upgrade {}", "yarn.lock")
    BUN_LOCK = _lockfile(JAVASCRIPT, "bun", "bun update {}", "bun.lock")
    DENO_LOCK = _lockfile(JAVASCRIPT, "deno", "deno outdated --update {}", "deno.lock")

    @property
    def is_lockfile(self) -> bool:
        return self.value.command is not None


FORMATS = {name: format for format in Format for name in format.value.names}
REQUIREMENTS_FOLDER = "requirements"
REQUIREMENTS_SUFFIXES = (".txt", ".in")
SCRIPT_OPENING = "# /// script"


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
