"""The SDK's entries in tables by name, under its own name or an alias."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import NAME, TAGGED, Requirement, untagged
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.parsers import items_at, values_at
from flake8_interactions.sources.specifiers import locator, package_of

LOCATOR = re.compile(locator(TAGGED.pattern))
# What leads from a key to its string in JSON and YAML, also in npm's `{".": "1"}` and past a comment or an anchor.
TO_VALUE = re.compile(
    r"""[^"':\r\n]*+(?::[^"'\s]*+(?=["']))?["']?\s*+:(?:\s|\{\s*+"\."\s*+:|&\S++|(?:#|//).*+|/\*.*?\*/)*+["']?"""
)


class Entry(NamedTuple):
    start: int  # Of the SDK's name: in the key, or else in the value.
    name: str  # By which code imports it.
    range: str
    located_at: int | None = None  # Where the value names the SDK, as `npm:@google/genai@1` and a URL do.


def entry_of(key: str, value: str) -> Entry | None:
    own, located = TAGGED.fullmatch(key.partition("/")[0]), LOCATOR.fullmatch(value)
    if located:
        name = package_of(untagged(key))
        return Entry(int((own or located)[1]), name, located["range"] or "", int(located[1]))
    return Entry(int(own[1]), schema.NODE_PACKAGE, value) if own else None


def sdk_entries(data: Any, *keys: str) -> Iterator[Entry]:
    """`name = "1"`, `name = {version = "1"}`, or a list of those."""
    for key, value in items_at(data, *keys):
        yield from filter(None, (entry_of(key, text) for item in values_at(value) if (text := version_of(item))))


def version_of(entry: Any) -> str:
    version = entry.get("version") if isinstance(entry, dict) else entry
    return version if isinstance(version, str) else ""


def stated(page: Page, entry: Entry, dialect: Dialect) -> Requirement:
    """With the place of its range, if that is written plainly."""
    start: int | None
    if entry.located_at is not None:
        start = (name := NAME.match(page.text, entry.located_at)) and name.end() + len("@")
    elif dialect is Dialect.NPM:
        start = (gap := TO_VALUE.match(page.text, entry.start)) and gap.end()
    else:  # In TOML it may come lines later.
        quoted = re.compile(rf"""#[^\r\n]*|["']({re.escape(entry.range)})["']""")
        start = next((match.start(1) for match in quoted.finditer(page.text, entry.start) if match[1]), None)
    is_plain = start is not None and page.text.startswith(entry.range, start)
    return Requirement(
        page, entry.start, entry.range, dialect, range_start=start if is_plain else None, name=entry.name
    )
