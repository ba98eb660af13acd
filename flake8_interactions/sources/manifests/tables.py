"""Looking into parsed data, which may have any shape."""

from collections.abc import Iterator
from typing import Any

from flake8_interactions.sources.manifests.requirements import offset_of

EVERY = "*"


def values_at(data: Any, *keys: str) -> Iterator[Any]:
    """What stands at a path of keys, where `*` is every key. A list at the end is taken apart."""
    if not keys:
        yield from data if isinstance(data, list) else [data]
    elif isinstance(data, dict):
        for key in data if keys[0] == EVERY else data.keys() & keys[:1]:
            yield from values_at(data[key], *keys[1:])


def sdk_entries(data: Any, *keys: str) -> Iterator[tuple[int, str]]:
    """The offset and the range of the SDK in tables by name: `name = "1"`, `name = {version = "1"}`, or a list."""
    for table in values_at(data, *keys):
        for name in table if isinstance(table, dict) else ():
            if (start := offset_of(name)) is not None:
                yield from ((start, text) for entry in values_at(table, name) if (text := version_of(entry)))


def version_of(entry: Any) -> str:
    version = entry.get("version") if isinstance(entry, dict) else entry
    return version if isinstance(version, str) else ""
