"""How far a search goes from the files that hold a value of the API. In a framework it would have no natural end."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from functools import cache, cached_property

from flake8_interactions import limits, schema
from flake8_interactions.flow.facts import Words
from flake8_interactions.flow.reach import ANYWHERE, BUILDERS, CARRIES, NEARBY, READERS, USERS
from flake8_interactions.sources.languages import Language

UNREACHED = sys.maxsize  # The distance of a file that only a hub leads to.
IMPORT_LINE = r"\n[ \t]*(?:from [\w.]+ )?import "
TEST_FOLDERS = frozenset({"test", "tests", "spec", "__tests__", "__mocks__"})
TEST_NAME = r"^(?:conftest\.|tests?[._])|[._-](?:test|spec)\."
TEST_LIBRARIES = (
    *("unittest", "pytest", "respx", "responses"),
    *("vitest", "@jest/globals", "sinon", "nock", "msw", "node:test"),
)


def imports_test_library(code: str) -> bool:
    named = (name for name in TEST_LIBRARIES if name in code)
    return any(re.search(rf"""(?:import|from) {name}\b|(?:from |require\()["']{name}["']""", code) for name in named)


@cache
def is_test_path(path: str) -> bool:
    folder, name = os.path.split(path)
    return os.path.basename(folder) in TEST_FOLDERS or re.search(TEST_NAME, name) is not None


class Scope:
    """Where one file stands. The further away it is, the more its words must show."""

    def __init__(self, path: str, language: Language, words: Words, data: Callable[[], bytes]) -> None:
        self.path, self.language, self.words, self._data = path, language, words, data
        self.distance = UNREACHED  # In imports, from a file that a value of the API is in.
        self.is_index = os.path.basename(path).partition(".")[0] in ("index", "__init__")
        self._has_any = cache(self._search)

    @cached_property
    def text(self) -> str:
        return self._data().decode(errors="replace")

    @cached_property
    def is_hub(self) -> bool:
        """Whether it wires a whole program together, so that a search through it would take in all of that."""
        text = self.text
        if len(text) > limits.READABLE_LINE * (text.count("\n") + 10):
            return True  # A minified bundle is one.
        if text.count("import ") <= limits.HUB_IMPORTS:
            return False
        code = self.language.code_in(text)
        return len(re.findall(IMPORT_LINE, code)) > limits.HUB_IMPORTS and not re.search(schema.SDK_IMPORT, code)

    @property
    def is_near(self) -> bool:
        return self.distance <= limits.IMPORTS_WITHOUT_WORDS

    def approach(self, distance: int) -> None:
        self.distance = min(self.distance, distance)

    def follow(self, other: Scope) -> None:
        """One of the two imports the other. An index passes on the names of its own folder, which is no step."""
        is_passed_on = other.is_index and os.path.dirname(self.path) == os.path.dirname(other.path)
        if not other.is_hub:
            self.approach(max(1, other.distance + (not is_passed_on)))

    def admits_definition(self, reach: int) -> bool:
        """Whether a search goes into this file for a name that another imports."""
        return self.is_index or (self.is_near and not self.is_hub) or self.admits_user(reach)

    def admits_user(self, reach: int) -> bool:
        """Whether a search goes into this file, which imports a name."""
        if reach & USERS:
            return True
        if self.distance == UNREACHED or is_test_path(self.path) or self.is_hub:
            return False
        return bool(self.is_near and reach & (CARRIES | BUILDERS)) or self._has_any(self.text, self._words(reach))

    def detour_into(self, text: Callable[[], str], detour: int) -> int | None:
        """How many functions in a row, with this one, have no word that a rule asks about. None if it is too many."""
        if detour == ANYWHERE:
            return 0
        if self.is_hub:
            return 0 if self._has_any(text(), (*self.words.of_replies, "nteraction")) else None
        is_free = not self.distance or (detour == NEARBY and self.is_near)
        if is_free or self._has_any(text(), self._words(READERS | BUILDERS)):
            return 0
        return max(detour, 0) + 1 if detour < limits.FUNCTIONS_WITHOUT_WORDS else None

    def _words(self, reach: int) -> tuple[str, ...]:
        words = self.words.of_replies * bool(reach & READERS) + self.words.of_requests * bool(reach & BUILDERS)
        return words + self.words.common * bool(reach & BUILDERS and self.distance <= limits.IMPORTS_FOR_COMMON_WORDS)

    def _search(self, text: str, words: tuple[str, ...]) -> bool:
        found = [word for word in words if word in text]
        return bool(found) and any(map(self.language.code_in(text).__contains__, found))
