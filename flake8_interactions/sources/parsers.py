"""The text of a settings file as data, and ways to look into data that may have any shape.

Each parser is imported when a file needs it, and raises ValueError or RecursionError for a malformed one.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from flake8_interactions import limits
from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.decoding import decode
from flake8_interactions.sources.reading import read_file

EVERY = "*"
JSON_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"?'
# The first group is all that stays, up to the next thing to drop. A match for each string would be slow on a lockfile.
JSON_COMMENT = rf'((?:[^"/]++|{JSON_STRING}|/(?![/*]))*+)(//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|\Z)'
TRAILING_COMMA = rf'((?:[^",]++|{JSON_STRING}|,(?!\s*+[}}\]]))*+),?'


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def parse_jsonc(text: str) -> Any:
    """JSON with comments and trailing commas, as TypeScript, Deno and Bun read it. An error keeps its line."""
    import json

    plain = re.sub(JSON_COMMENT, lambda match: match[1] + "\n" * match[2].count("\n"), text)
    return json.loads("".join(re.findall(TRAILING_COMMA, plain)))


def parse_yaml(text: str) -> list[Any]:
    """The file's documents."""
    import yaml

    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    if any(depth > limits.YAML_NESTING for depth in depths):
        raise RecursionError
    try:
        return list(yaml.load_all(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise ValueError(getattr(error, "problem", error)) from error


def read_text(path: str) -> str:
    """Of a file that was not asked for: one that cannot be read is empty."""
    try:
        return decode(read_file(path)).text
    except UncheckableError:
        return ""


def json_object(text: str) -> dict[str, Any]:
    """A malformed file says nothing: its own tool refuses it, and we only follow fewer imports."""
    try:
        data = parse_jsonc(text) if text else None
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def values_at(data: Any, *keys: str) -> Iterator[Any]:
    """What stands at a path of keys, where `*` is every key. A list at the end is taken apart."""
    if not keys:
        yield from data if isinstance(data, list) else [data]
    elif isinstance(data, dict):
        for key in data if keys[0] == EVERY else data.keys() & keys[:1]:
            yield from values_at(data[key], *keys[1:])


def strings_at(data: Any, *keys: str) -> list[str]:
    return [value for value in values_at(data, *keys) if isinstance(value, str)]


def items_at(data: Any, *keys: str) -> Iterator[tuple[str, Any]]:
    """The keys and values of the tables at a path."""
    for table in values_at(data, *keys):
        yield from table.items() if isinstance(table, dict) else ()
