"""One statement about the SDK's version, and how it is found again in its file.

The parsers of TOML, JSON, INI and YAML give no positions. So before parsing, each mention of the SDK becomes a tag with
its offset, `sdk-at-120`, which is as good a name in every format and comes out wherever the mention does.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.manifests.ranges import ANY_RELEASE, Dialect, Release, landmarks
from flake8_interactions.sources.pages import LINE_END, Page

# Python's names are equal whatever their case and their separators.
NAME = re.compile(
    rf"(?<![\w-])(?:(?i:{schema.PYTHON_PACKAGE.replace('-', '[-_.]+')})|{schema.NODE_PACKAGE})(?![\w-]|\.\w)"
)
TAGGED = re.compile(r"sdk-at-(\d+)")


class Force(Enum):
    ALWAYS = auto()
    OPTIONAL = auto()  # An extra or a group, installed beside what always is.
    ALTERNATIVE = auto()  # One of several, of which a marker or the order picks one.


class Requirement(NamedTuple):
    page: Page
    start: int  # Of the package's name.
    range: str
    dialect: Dialect
    force: Force = Force.ALWAYS
    range_start: int | None = None  # None where the range cannot be edited.
    command: str | None = None  # What updates it, in a file that a tool writes.
    is_bare_argument: bool = False  # A shell would take a `>` in it for a redirection.

    @property
    def name_end(self) -> int:
        match = NAME.match(self.page.text, self.start)
        return match.end() if match else self.start

    @property
    def releases(self) -> tuple[Release, ...]:
        return landmarks(self.range, self.dialect)

    def is_held_below(self, needed: Release) -> bool:
        return bool(self.releases) and self.releases[-1] < needed

    def has_floor_below(self, needed: Release) -> bool:
        return bool(self.releases) and ANY_RELEASE < self.releases[0] < needed

    def ensures(self, needed: Release) -> bool:
        return bool(self.releases) and self.releases[0] >= needed


def tagged(text: str, start: int = 0, end: int | None = None) -> str:
    """The text, or a part of it, with its mentions tagged and its line ends as every parser takes them."""
    return LINE_END.sub("\n", NAME.sub(lambda match: f"sdk-at-{start + match.start()}", text[start:end]))


def offset_of(name: object) -> int | None:
    """Where a parsed name stands, if it is the SDK's."""
    match = TAGGED.fullmatch(name) if isinstance(name, str) else None
    return int(match[1]) if match else None


def keyed(page: Page, start: int, text: str, dialect: Dialect, force: Force) -> Requirement:
    """A range that is a string somewhere after its package's name, as in `"name": "^1.0"`."""
    quoted = re.compile(rf"""#[^\r\n]*|["']({re.escape(text)})["']""")
    found = next((match for match in quoted.finditer(page.text, start) if match[1]), None) if text else None
    return Requirement(page, start, text, dialect, force, found.start(1) if found else None)
