"""Compares findings with labels. Both are tuples whose last item is the rule's code, and whose others are the place."""

from collections import Counter
from typing import Any, NamedTuple

from flake8_interactions.rules.untraced import UNTRACED

Marks = Counter[Any]


class Score(NamedTuple):
    traced: Marks
    untraced: Marks  # Faults whose line has GIA002 in place of their own code.
    missed: Marks
    false: Marks
    idle: Marks  # GIA002 that stands for no fault.

    def summary(self) -> str:
        traced, untraced = self.traced.total(), self.untraced.total()
        faults = traced + untraced + self.missed.total()
        return (
            f"precision {share(traced, traced + self.false.total())}, recall {share(traced + untraced, faults)}: "
            f"{traced} traced and {untraced} as GIA002; {self.idle.total()} idle GIA002"
        )

    def details(self) -> list[tuple[str, Any]]:
        kinds = {"missed": self.missed, "false": self.false, "as GIA002": self.untraced, "idle": self.idle}
        return [(title, mark) for title, marks in kinds.items() for mark in sorted(marks.elements())]


def score(expected: Marks, found: Marks) -> Score:
    extra, lacking = found - expected, expected - found
    hints = Counter(mark for mark in extra.elements() if mark[-1] == UNTRACED.code)
    hinted_places = {mark[:-1] for mark in hints}
    untraced = Counter(mark for mark in lacking.elements() if mark[:-1] in hinted_places)
    excused_places = {mark[:-1] for mark in untraced}
    idle = Counter(mark for mark in hints.elements() if mark[:-1] not in excused_places)
    return Score(found & expected, untraced, lacking - untraced, extra - hints, idle)


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "none"
