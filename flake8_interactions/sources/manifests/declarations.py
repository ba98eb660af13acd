"""The manifests that people write: pyproject.toml, setup.cfg, Pipfile and package.json."""

import json
from collections.abc import Iterator
from typing import Any

from flake8_interactions.sources.manifests.pip import specified
from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import Force, Requirement, keyed, tagged
from flake8_interactions.sources.manifests.tables import EVERY, sdk_entries, values_at
from flake8_interactions.sources.pages import Page

PYPROJECT_LISTS = {
    "project.dependencies": Force.ALWAYS,
    "project.optional-dependencies.*": Force.OPTIONAL,
    "dependency-groups.*": Force.OPTIONAL,
    "tool.uv.constraint-dependencies": Force.ALWAYS,
    "tool.uv.override-dependencies": Force.ALWAYS,
    "tool.uv.dev-dependencies": Force.OPTIONAL,
    "tool.pdm.dev-dependencies.*": Force.OPTIONAL,
}
POETRY_TABLES = {
    "tool.poetry.dependencies": Force.ALWAYS,
    "tool.poetry.dev-dependencies": Force.OPTIONAL,
    "tool.poetry.group.*.dependencies": Force.OPTIONAL,
}
PACKAGE_TABLES = {
    "dependencies": Force.ALWAYS,
    "optionalDependencies": Force.ALWAYS,
    "peerDependencies": Force.ALWAYS,
    "devDependencies": Force.OPTIONAL,
}


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def read_pyproject(page: Page) -> Iterator[Requirement]:
    data = parse_toml(tagged(page.text))
    for path, force in PYPROJECT_LISTS.items():
        for text in values_at(data, *path.split(".")):
            yield from specified(page, text, force)
    yield from _in_tables(page, data, POETRY_TABLES, Dialect.POETRY)


def read_pipfile(page: Page) -> Iterator[Requirement]:
    """Beside `packages` and `dev-packages`, any table can be a category of packages."""
    data = parse_toml(tagged(page.text))
    yield from _in_tables(page, {"packages": data.pop("packages", None)}, {EVERY: Force.ALWAYS}, Dialect.PEP_440)
    yield from _in_tables(page, data, {EVERY: Force.OPTIONAL}, Dialect.PEP_440)


def read_package_json(page: Page) -> Iterator[Requirement]:
    return _in_tables(page, json.loads(tagged(page.text)), PACKAGE_TABLES, Dialect.NPM)


def read_setup_cfg(page: Page) -> Iterator[Requirement]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(tagged(page.text), "setup.cfg")
    except configparser.Error as error:
        raise ValueError(error) from error
    lists = [(parser.get("options", "install_requires", fallback=""), Force.ALWAYS)]
    if parser.has_section("options.extras_require"):
        lists += [(value, Force.OPTIONAL) for value in parser["options.extras_require"].values()]
    for value, force in lists:
        for text in value.split("\n" if "\n" in value else ";"):  # As setuptools does.
            yield from specified(page, text, force)


def _in_tables(page: Page, data: Any, tables: dict[str, Force], dialect: Dialect) -> Iterator[Requirement]:
    for path, force in tables.items():
        entries = [*sdk_entries(data, *path.split("."))]
        for start, text in entries:
            # Poetry can give one name a list of ranges, each with its marker.
            is_listed = dialect is Dialect.POETRY and len(entries) > len(dict(entries))
            yield keyed(page, start, text, dialect, Force.ALTERNATIVE if is_listed else force)
