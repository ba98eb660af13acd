"""The manifests of npm, Yarn, pnpm and Bun: dependencies, catalogs and overrides."""

import json
import re
from collections.abc import Iterator
from typing import Any

from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import TAGGED, Force, Requirement, Role, tagged
from flake8_interactions.sources.manifests.tables import entry_of, sdk_entries, stated
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.parsers import items_at, parse_yaml

DEPENDENCIES = {
    "dependencies": Force.ALWAYS,
    "optionalDependencies": Force.ALWAYS,
    "peerDependencies": Force.ALWAYS,
    "devDependencies": Force.OPTIONAL,
}
# With the package managers that heed each table.
OVERRIDES = {"overrides": ("npm", "bun", "deno"), "resolutions": ("yarn", "pnpm", "bun"), "pnpm.overrides": ("pnpm",)}
# `name`, `name@^1`, Yarn's `**/name` and `parent/name`, and pnpm's `parent@1>name`.
OVERRIDDEN = re.compile(
    rf"(?:\*\*/)?(?:(?P<parent>@?[^@>]+?)(?:@[^/]*)?(?:/\*\*)?[/>])?(?P<tag>{TAGGED.pattern})(?:@(?:npm:)?(?P<range>.*))?"
)
CATALOG, DEFAULT_CATALOG = "catalog:", "default"


def read_package_json(page: Page) -> Iterator[Requirement]:
    data = json.loads(tagged(page.text))
    for table, force in DEPENDENCIES.items():
        yield from (stated(page, entry, Dialect.NPM)._replace(force=force) for entry in sdk_entries(data, table))
    for path, tools in OVERRIDES.items():
        yield from _overrides(page, items_at(data, *path.split(".")), tools)
    yield from _catalogs(page, data)  # Bun's.
    yield from _catalogs(page, data, "workspaces")


def read_workspace_settings(page: Page) -> Iterator[Requirement]:
    """pnpm-workspace.yaml, and .yarnrc.yml, which has catalogs of the same form."""
    for data in parse_yaml(tagged(page.text)):
        yield from _overrides(page, items_at(data, "overrides"), ("pnpm",))
        yield from _catalogs(page, data)


def catalog_named(range: str) -> str | None:
    return range.removeprefix(CATALOG).strip() or DEFAULT_CATALOG if range.startswith(CATALOG) else None


def _catalogs(page: Page, data: Any, *keys: str) -> Iterator[Requirement]:
    default = dict(items_at(data, *keys, "catalog"))
    for name, table in [(DEFAULT_CATALOG, default), *items_at(data, *keys, "catalogs")]:
        for entry in sdk_entries(table):
            yield stated(page, entry, Dialect.NPM)._replace(role=Role.CATALOG, selector=name)


def _overrides(
    page: Page, table: Iterator[tuple[str, Any]], tools: tuple[str, ...], parent: str | None = None
) -> Iterator[Requirement]:
    for key, value in table:
        text = value.get(".") if isinstance(value, dict) else value
        if not (match := OVERRIDDEN.fullmatch(key)):  # npm nests a package's own overrides under its name.
            yield from () if parent else _overrides(page, items_at(value), tools, re.sub(r"(?<=.)@.*", "", key))
        # `$name` leaves the choice to the dependency itself.
        elif isinstance(text, str) and not text.startswith("$") and (entry := entry_of(match["tag"], text)):
            yield stated(page, entry, Dialect.NPM)._replace(
                force=Force.ALTERNATIVE,
                role=Role.OVERRIDE,
                selector=match["range"] or "",
                parent=parent or match["parent"],
                tools=tools,
            )
