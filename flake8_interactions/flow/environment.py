"""What is known at one point of a function: its variables' values, and what tests have shown.

A branch is run in place and then undone, so its cost is that of its own changes, not of the whole environment.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from flake8_interactions.flow.values import Value, union
from flake8_interactions.syntax.scopes import Variable

# A variable maps to its value, and a subject to its possible types. Any key but a variable is forgotten
# (maps to None) where a path that lacks it joins.
Changes = dict[object, Any]


class Outcome(NamedTuple):
    value: Value
    when_true: Changes
    when_false: Changes
    certain: bool | None = None  # The result, where the caller's arguments settle it.

    def negated(self) -> Outcome:
        return Outcome((), self.when_false, self.when_true, None if self.certain is None else not self.certain)


class Environment:
    __slots__ = ("known", "trail")

    def __init__(self) -> None:
        self.known: Changes = {}
        self.trail: list[tuple[object, Any]] = []

    def set(self, key: object, value: Any) -> None:
        self.trail.append((key, self.known.get(key)))
        self.known[key] = value

    def apply(self, changes: Changes) -> None:
        for key, value in changes.items():
            self.set(key, value)

    def mark(self) -> int:
        return len(self.trail)

    def since(self, mark: int) -> Changes:
        return {key: self.known[key] for key, _ in self.trail[mark:]}

    def undo(self, mark: int) -> Changes:
        """Go back to the mark, and return what had changed since."""
        if mark == len(self.trail):
            return {}
        changes = self.since(mark)
        self.known.update(reversed(self.trail[mark:]))
        del self.trail[mark:]
        return changes

    def join(self, paths: list[Changes]) -> Changes:
        """The changes that hold after any one of several paths from here."""
        if len(paths) == 1:
            return paths[0]
        gathered: dict[object, list[Any]] = {}
        for path in paths:
            for key, value in path.items():
                gathered.setdefault(key, []).append(value)
        joined: Changes = {}
        for key, values in gathered.items():
            if len(values) < len(paths):
                values.append(self.known.get(key))
            if type(key) is not Variable and None in values:
                joined[key] = None
                continue
            merged = values[0]
            for value in values[1:]:
                merged = merged | value if type(value) is frozenset else union(merged or (), value or ())
            joined[key] = merged
        return joined
