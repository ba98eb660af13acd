"""Which files state the version of an SDK. Every run asks this, so it stands apart from the code that reads them."""

import os
import re
from enum import Enum


class Format(Enum):
    """The values are the files' names."""

    REQUIREMENTS = "requirements.txt"
    PYPROJECT = "pyproject.toml"
    SETUP_CFG = "setup.cfg"
    PIPFILE = "Pipfile"
    PIPFILE_LOCK = "Pipfile.lock"
    UV_LOCK = "uv.lock"
    POETRY_LOCK = "poetry.lock"
    PDM_LOCK = "pdm.lock"
    PACKAGE_JSON = "package.json"
    NPM_LOCK = "package-lock.json"
    PNPM_LOCK = "pnpm-lock.yaml"
    YARN_LOCK = "yarn.lock"

    @property
    def is_python(self) -> bool:
        return self not in (Format.PACKAGE_JSON, Format.NPM_LOCK, Format.PNPM_LOCK, Format.YARN_LOCK)

    @property
    def is_lockfile(self) -> bool:
        return "lock" in self.value


FORMATS = {format.value: format for format in Format} | {"npm-shrinkwrap.json": Format.NPM_LOCK}
REQUIREMENTS_FOLDER = "requirements"
REQUIREMENTS_SUFFIXES = (".txt", ".in")


def format_of(path: str) -> Format | None:
    folder, _, name = path.rpartition(os.sep)
    if name.endswith(REQUIREMENTS_SUFFIXES):
        is_named = re.search(r"(?i)requirements|^constraints", name) or _is_requirements_folder(folder)
        return Format.REQUIREMENTS if is_named else None
    return FORMATS.get(name)


def home_of(path: str) -> str:
    """The folder of the package that a manifest describes."""
    folder = os.path.dirname(path)
    is_filed_away = path.endswith(REQUIREMENTS_SUFFIXES) and _is_requirements_folder(folder)
    return os.path.dirname(folder) if is_filed_away else folder


def _is_requirements_folder(folder: str) -> bool:
    return os.path.basename(folder) == REQUIREMENTS_FOLDER
