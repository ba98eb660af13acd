"""Which releases a version range allows. Each dialect's library is imported when a range needs it."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from flake8_interactions import limits, schema

NUMBER = re.compile(r"\d{1,9}(?:\.\d{1,9}){0,2}")
# https://python-poetry.org/docs/dependency-specification/#version-constraints
POETRY_CLAUSE = re.compile(r"[\s,]*+(?P<operator>[<>~!=]=|[<>^~=]?)\s*+v?(?P<version>[\w.*+!-]++)[\s,]*+")


class Dialect(Enum):
    PEP_440 = auto()
    POETRY = auto()
    NPM = auto()
    URL = auto()  # npm's, as far as a URL or an `npm:` specifier can hold it.
    LOCKED = auto()  # One version.


class Release(NamedTuple):
    major: int = 0
    minor: int = 0
    patch: int = 0

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"


def release(number: str) -> Release:
    return Release(*map(int, number.split(".")))


ANY_RELEASE = Release()
FIRST_STEPS = release(schema.FIRST_STEPS_VERSION)
FIRST_OUTPUT_TEXT = release(schema.FIRST_OUTPUT_TEXT_VERSION)
NEW_CLIENT = release(schema.NEW_CLIENT_VERSION)
FIRST_SHIM = release(schema.FIRST_SHIM_VERSION)
FIRST_V1 = release(schema.FIRST_V1_VERSION)
LAST_LEGACY = {package: release(number) for package, number in schema.LAST_LEGACY_VERSIONS.items()}
RECOMMENDED = {package: release(number) for package, number in schema.RECOMMENDED_VERSIONS.items()}


@lru_cache
def landmarks(text: str, dialect: Dialect) -> tuple[Release, ...]:
    """The releases that stand for all that a range allows, in order. A tag, a URL or a path has none.

    The libraries only say whether a range allows one release. But a range can begin only at a number that it names or
    just after one, so those releases and the ones that we ask about settle every question.
    """
    if dialect is Dialect.LOCKED:
        return (release(number[0]),) if (number := NUMBER.match(text)) else ()
    if len(text) > limits.RANGE_LENGTH:
        return ()
    if dialect is Dialect.URL:
        from urllib.parse import unquote

        return landmarks(unquote(text), Dialect.NPM)
    candidates = {ANY_RELEASE, FIRST_STEPS, FIRST_OUTPUT_TEXT, NEW_CLIENT, FIRST_SHIM, FIRST_V1, *RECOMMENDED.values()}
    for major, minor, patch in map(release, NUMBER.findall(text)):
        candidates |= {Release(major, minor, patch), Release(major, minor, patch + 1)}
        candidates |= {Release(major, minor + 1), Release(major + 1)}
    try:
        allows = _matcher(text, dialect)
        return tuple(candidate for candidate in sorted(candidates) if allows(str(candidate)))
    except ValueError:
        return ()


def overlap(one: str, other: str) -> bool:
    """Whether some release is in both of npm's ranges."""
    pairs = ((a, b) for a in one.split("||") for b in other.split("||"))
    return one == other or any(landmarks(f"{_spelled_out(a)} {_spelled_out(b)}", Dialect.NPM) for a, b in pairs)


def _spelled_out(text: str) -> str:
    """`1 - 2` cannot stand beside another clause."""
    return re.sub(r"(\S+) - ", r">=\1 <=", text.strip())


def _matcher(text: str, dialect: Dialect) -> Callable[[str], bool]:
    if dialect is Dialect.PEP_440:
        from packaging.specifiers import SpecifierSet

        return SpecifierSet(text).contains
    if dialect is Dialect.POETRY:
        choices = [_matcher(_from_poetry(choice), Dialect.PEP_440) for choice in re.split(r"\|\|?", text)]
        return lambda number: any(allows(number) for allows in choices)
    from nodesemver import make_range  # type: ignore[import-untyped]

    allows: Callable[[str], bool] = make_range(text, loose=False).test
    return allows


def _from_poetry(text: str) -> str:
    """Clauses that must all hold, in the words of PEP 440."""
    if POETRY_CLAUSE.sub("", text):
        raise ValueError(text)
    return ",".join(_poetry_clause(*clause) for clause in POETRY_CLAUSE.findall(text))


def _poetry_clause(operator: str, version: str) -> str:
    version = re.sub(r"(?:\.[xX*])+$", ".*", version)
    if version in ("*", "x", "X", "*.*", "x.*"):
        return ""
    if operator not in ("^", "~"):
        return f"{'==' if operator in ('', '=') else operator}{version}"
    if not (number := NUMBER.match(version)):
        raise ValueError(version)
    parts = number[0].split(".")
    # A caret keeps the first number that is not 0, and a tilde keeps the minor one.
    kept = next((count for count, part in enumerate(parts, 1) if int(part)), len(parts)) if operator == "^" else 2
    return f">={version},=={'.'.join(parts[:kept])}.*"
