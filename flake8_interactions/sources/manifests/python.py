"""The manifests that people write for Python: pyproject.toml, uv.toml, setup.cfg, Pipfile and a script's own."""

import re
from collections.abc import Iterator
from typing import Any

from flake8_interactions.sources.manifest_names import SCRIPT_OPENING
from flake8_interactions.sources.manifests.pip import specified
from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import TAGGED, Force, Requirement, Role, tagged
from flake8_interactions.sources.manifests.tables import sdk_entries, stated
from flake8_interactions.sources.pages import LINE_END, Page
from flake8_interactions.sources.parsers import EVERY, parse_toml, values_at

Lists = dict[str, tuple[Force, Role]]
NEEDED, OPTIONAL = (Force.ALWAYS, Role.DEPENDENCY), (Force.OPTIONAL, Role.DEPENDENCY)
UV_LISTS: Lists = {
    "constraint-dependencies": (Force.ALWAYS, Role.CONSTRAINT),
    "override-dependencies": (Force.ALWAYS, Role.OVERRIDE),
    "dev-dependencies": OPTIONAL,
}
UV_TABLE: Lists = {f"tool.uv.{key}": kind for key, kind in UV_LISTS.items()}
PYPROJECT_LISTS: Lists = {
    "project.dependencies": NEEDED,
    "project.optional-dependencies.*": OPTIONAL,
    "dependency-groups.*": OPTIONAL,
    "tool.pdm.dev-dependencies.*": OPTIONAL,
    **UV_TABLE,
}
POETRY_TABLES = {
    "tool.poetry.dependencies": Force.ALWAYS,
    "tool.poetry.dev-dependencies": Force.OPTIONAL,
    "tool.poetry.group.*.dependencies": Force.OPTIONAL,
}
# https://packaging.python.org/en/latest/specifications/inline-script-metadata/
SCRIPT_COMMENTS = re.compile(rf"(?m)^{SCRIPT_OPENING}\n((?:#(?: .*)?(?:\n|\Z))*+)")
SCRIPT_CLOSING = re.compile(r"(?ms)(.*)^# ///$")


def read_pyproject(page: Page) -> Iterator[Requirement]:
    data = parse_toml(tagged(page.text))
    yield from _in_lists(page, data, PYPROJECT_LISTS)
    yield from _in_tables(page, data, POETRY_TABLES, Dialect.POETRY)


def read_uv_toml(page: Page) -> Iterator[Requirement]:
    return _in_lists(page, parse_toml(tagged(page.text)), UV_LISTS)


def script_metadata(text: str) -> str | None:
    """The TOML of a `script` block, on the lines where it stands. A block that is not closed is none."""
    text = LINE_END.sub("\n", text)
    for comments in SCRIPT_COMMENTS.finditer(text):
        if block := SCRIPT_CLOSING.match(comments[1]):
            return "\n" * text.count("\n", 0, comments.start(1)) + re.sub(r"(?m)^# ?", "", block[1])
    return None


def read_inline_script(page: Page) -> Iterator[Requirement]:
    metadata = script_metadata(tagged(page.text)) or ""
    data = parse_toml(metadata) if TAGGED.search(metadata) else {}
    return _in_lists(page, data, {"dependencies": NEEDED, **UV_TABLE})


def read_pipfile(page: Page) -> Iterator[Requirement]:
    """Beside `packages` and `dev-packages`, any table can be a category of packages."""
    data = parse_toml(tagged(page.text))
    yield from _in_tables(page, {"packages": data.pop("packages", None)}, {EVERY: Force.ALWAYS}, Dialect.PEP_440)
    yield from _in_tables(page, data, {EVERY: Force.OPTIONAL}, Dialect.PEP_440)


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


def _in_lists(page: Page, data: Any, lists: Lists) -> Iterator[Requirement]:
    for path, (force, role) in lists.items():
        tools = ("uv",) if role is Role.OVERRIDE else ()
        for text in values_at(data, *path.split(".")):
            yield from (found._replace(role=role, tools=tools) for found in specified(page, text, force))


def _in_tables(page: Page, data: Any, tables: dict[str, Force], dialect: Dialect) -> Iterator[Requirement]:
    for path, force in tables.items():
        entries = [*sdk_entries(data, *path.split("."))]
        # Poetry can give one name a list of ranges, each with its marker.
        is_listed = dialect is Dialect.POETRY and len(entries) > len({entry.start for entry in entries})
        for entry in entries:
            yield stated(page, entry, dialect)._replace(force=Force.ALTERNATIVE if is_listed else force)
