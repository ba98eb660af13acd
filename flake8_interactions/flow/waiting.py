"""Code that has not been lowered yet, filed under the words of its text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from flake8_interactions.flow.units import Unit
from flake8_interactions.sources.prefilter import words_in

Test = Callable[[str], object]


class Body:
    """A module, a function or a type. It knows the functions and types that are defined in it."""

    __slots__ = ("_index", "inner", "lower", "text", "woken")

    def __init__(self, text: Callable[[], str], lower: Callable[[int], None]) -> None:
        self.text, self.lower = text, lower
        self.inner: list[Body] = []
        self.woken: set[tuple[str, int, bool]] = set()
        self._index: dict[bytes, list[Body]] | None = None

    def index(self) -> dict[bytes, list[Body]]:
        if self._index is None:
            self._index = defaultdict(list)
            for body in self.inner:
                for word in words_in(body.text()):
                    self._index[word].append(body)
        return self._index

    def wake(self, unit: Unit, word: str, detour: int, test: Test | None = None) -> None:
        """Lower what is defined in it, at any depth, if that has the word and passes the test."""
        if (word, detour, test is None) not in self.woken:
            self.woken.add((word, detour, test is None))
            unit.graph.tasks.append(lambda: self._wake(unit, word, detour, test))

    def _wake(self, unit: Unit, word: str, detour: int, test: Test | None) -> None:
        found = self.index().get(word.encode(errors="replace"), ())
        unit.graph.count(len(found))
        for body in found:
            if test and not test(body.text()):
                continue
            if (further := unit.detour_into(body.text, detour)) is None:
                unit.note_skipped(word)
                continue
            body.lower(further)
            if body.inner:
                body.wake(unit, word, detour, test)

    def wake_where(self, test: Test) -> None:
        pending = [*self.inner]
        for body in pending:
            if test(body.text()):
                body.lower(0)
                pending += body.inner
