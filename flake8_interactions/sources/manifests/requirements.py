"""One statement about the SDK's version, and how it is found again in its file.

The parsers of TOML, JSON, INI and YAML give no positions. So before parsing, each mention of the SDK becomes a tag with
its offset, `sdk_at_120`, which is as good a name in every format and comes out wherever the mention does.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.manifests.ranges import (
    ANY_RELEASE,
    FIRST_STEPS,
    LAST_LEGACY,
    Dialect,
    Release,
    landmarks,
)
from flake8_interactions.sources.pages import LINE_END, Page

# Python's names are equal whatever their case and their separators.
NAME = re.compile(
    rf"(?<![\w-])(?:(?i:{schema.PYTHON_PACKAGE.replace('-', '[-_.]+')})|{schema.NODE_PACKAGE})(?![\w-]|\.\w)"
)
TAGGED = re.compile(r"sdk_at_(\d+)")


class Force(Enum):
    ALWAYS = auto()
    OPTIONAL = auto()  # An extra or a group, installed beside what always is.
    ALTERNATIVE = auto()  # One of several, of which a marker or the order picks one.


class Role(Enum):
    DEPENDENCY = auto()
    CONSTRAINT = auto()  # It narrows whatever else is asked for.
    OVERRIDE = auto()  # It takes the place of the dependencies.
    CATALOG = auto()  # It counts where a dependency refers to it.


class Member(NamedTuple):
    """A package that a lockfile serves."""

    folder: str = "."  # From the lockfile's own, with forward slashes.
    name: str = schema.NODE_PACKAGE  # By which it imports the SDK.
    ranges: frozenset[str] = frozenset()  # What its manifests ask of the SDK.


class Requirement(NamedTuple):
    page: Page
    start: int  # Of the package's name.
    range: str
    dialect: Dialect
    force: Force = Force.ALWAYS
    range_start: int | None = None  # None where the range cannot be edited.
    command: str | None = None  # What updates it, in a file that a tool writes.
    is_bare_argument: bool = False  # A shell would take a `>` in it for a redirection.
    role: Role = Role.DEPENDENCY
    name: str = schema.NODE_PACKAGE  # Another only where JavaScript's SDK is installed under an alias.
    selector: str = ""  # A catalog's name, or the range that an override replaces.
    parent: str | None = None  # The only package whose dependency an override replaces.
    tools: tuple[str, ...] = ()  # The package managers that heed it, unless all do.

    @property
    def name_end(self) -> int:
        match = NAME.match(self.page.text, self.start)
        return match.end() if match else self.start

    @property
    def package(self) -> str:
        return schema.NODE_PACKAGE if self.page.text.startswith("@", self.start) else schema.PYTHON_PACKAGE

    @property
    def releases(self) -> tuple[Release, ...]:
        """Nothing was published between the last legacy release and 2.0, so `>=1.76` starts at 2.0."""
        allowed, last = landmarks(self.range, self.dialect), LAST_LEGACY[self.package]
        return tuple(found for found in allowed if not last < found < FIRST_STEPS) or allowed

    def is_held_below(self, needed: Release) -> bool:
        return bool(self.releases) and self.releases[-1] < needed

    def has_floor_below(self, needed: Release) -> bool:
        return bool(self.releases) and ANY_RELEASE < self.releases[0] < needed

    def ensures(self, needed: Release) -> bool:
        return bool(self.releases) and self.releases[0] >= needed


def tagged(text: str, start: int = 0, end: int | None = None) -> str:
    """The text, or a part of it, with its mentions tagged and its line ends as every parser takes them."""
    return LINE_END.sub("\n", NAME.sub(lambda match: f"sdk_at_{start + match.start()}", text[start:end]))


def offset_of(name: object) -> int | None:
    """Where a parsed name stands, if it is the SDK's."""
    match = TAGGED.fullmatch(name) if isinstance(name, str) else None
    return int(match[1]) if match else None


def untagged(text: str) -> str:
    """For JavaScript, where the name has one spelling."""
    return TAGGED.sub(schema.NODE_PACKAGE, text)
