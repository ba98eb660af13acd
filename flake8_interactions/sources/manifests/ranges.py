"""Which releases a version range allows. Each dialect's library is imported when a range needs it."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from flake8_interactions import schema

NUMBER = re.compile(r"\d{1,9}(?:\.\d{1,9}){0,2}")
MAX_RANGE_LENGTH = 500


class Dialect(Enum):
    PEP_440 = auto()
    POETRY = auto()
    NPM = auto()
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
RECOMMENDED = release(schema.RECOMMENDED_VERSION)


@lru_cache
def landmarks(text: str, dialect: Dialect) -> tuple[Release, ...]:
    """The releases that stand for all that a range allows, in order. A tag, a URL or a path has none.

    The libraries only say whether a range allows one release. But a range can begin only at a number that it names or
    just after one, so those releases and the ones that we ask about settle every question.
    """
    if dialect is Dialect.LOCKED:
        return (release(number[0]),) if (number := NUMBER.match(text)) else ()
    if len(text) > MAX_RANGE_LENGTH:
        return ()
    candidates = {ANY_RELEASE, FIRST_STEPS, FIRST_OUTPUT_TEXT, RECOMMENDED, Release(RECOMMENDED.major + 1)}
    for major, minor, patch in map(release, NUMBER.findall(text)):
        candidates |= {Release(major, minor, patch), Release(major, minor, patch + 1)}
        candidates |= {Release(major, minor + 1), Release(major + 1)}
    try:
        allows = _matcher(text, dialect)
        return tuple(candidate for candidate in sorted(candidates) if allows(str(candidate)))
    except ValueError:
        return ()


def _matcher(text: str, dialect: Dialect) -> Callable[[str], bool]:
    if dialect is Dialect.PEP_440:
        from packaging.specifiers import SpecifierSet

        return SpecifierSet(text).contains
    if dialect is Dialect.POETRY:
        from poetry.core.constraints.version import Version, parse_constraint

        constraint = parse_constraint(text)
        return lambda number: constraint.allows(Version.parse(number))
    from nodesemver import make_range  # type: ignore[import-untyped]

    allows: Callable[[str], bool] = make_range(text, loose=False).test
    return allows
