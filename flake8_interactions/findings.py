"""What a run gives back: findings, the rules that they belong to, and their fixes.

These are named tuples because importing `dataclasses` would add a fifth to the time of checking one file.
"""

from enum import Enum
from typing import NamedTuple


class Severity(Enum):
    ERROR = "error"  # The code is broken today.
    WARNING = "warning"  # The code is fragile or superseded.


class Symptom(Enum):
    """What the user of a broken program sees."""

    SILENT = "silently wrong"
    REJECTED = "rejected"
    CRASH = "crashes"
    FRAGILE = "fragile"
    UNCHECKED = "not checked"


class Rule(NamedTuple):
    code: str
    name: str
    severity: Severity
    symptom: Symptom
    summary: str
    help: str
    strict: bool = False
    # Stems of the worked examples, in pages/examples, that stand in for a fix.
    examples: tuple[str, ...] = ()


class Position(NamedTuple):
    """Both count from 1, and the column counts characters."""

    row: int
    column: int


class Location(NamedTuple):
    """A range of a file, or of a notebook's cell. The end is exclusive."""

    path: str
    cell: int | None
    start: Position
    end: Position


class Origin(NamedTuple):
    """Where the offending value came from, such as "returned by the call"."""

    description: str
    location: Location


class Edit(NamedTuple):
    location: Location
    text: str

    def order(self) -> tuple[int, Position, Position, bool]:
        """Of two insertions at one point, whole lines come first."""
        return self.location.cell or 0, self.location.start, self.location.end, not self.text.endswith(("\n", "\r"))


class Applicability(Enum):
    SAFE = "safe"
    UNSAFE = "unsafe"


class Reason(NamedTuple):
    """Why a finding has no fix, or an unsafe one; and the code that causes that, if it is not the finding's own."""

    text: str
    location: Location | None = None


class Fix(NamedTuple):
    """Edits to one file, which need not be the finding's. Findings that must change together carry equal fixes."""

    title: str
    applicability: Applicability
    edits: tuple[Edit, ...]
    # The SDK package whose current version the edited code needs, if any.
    package: str | None = None
    # If the change is right only when it is made in several files, where it starts in each.
    parts: tuple[Location, ...] = ()
    reason: Reason | None = None  # Why it is unsafe.
    # Where this is the exact form, the shorter one that people would write. It is unsafe.
    idiom: "Fix | None" = None

    @property
    def path(self) -> str:
        return self.edits[0].location.path


class Finding(NamedTuple):
    rule: Rule
    message: str
    location: Location
    origin: Origin | None = None
    fix: Fix | None = None
    example: str | None = None  # The file name of a worked example.
    withheld: Reason | None = None  # Why it has no fix, if one was looked for.

    def order(self) -> tuple[str, int, Position, str]:
        return self.location.path, self.location.cell or 0, self.location.start, self.rule.code

    @property
    def fix_reason(self) -> Reason | None:
        return self.fix.reason if self.fix else self.withheld

    def without_fix(self, why: str) -> "Finding":
        return self._replace(fix=None, withheld=Reason(why)) if self.fix else self


class UncheckableError(Exception):
    """A file cannot be checked. The text gives the cause, for GIA001."""


class OverworkError(UncheckableError):
    """An analysis has reached its limit on work."""


def cause_of(error: Exception) -> str:
    if isinstance(error, UncheckableError):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested too deeply to follow"
    return f"flake8-interactions failed on it ({type(error).__name__}: {error})"


class UsageError(Exception):
    """The run cannot be done. The text names the flag, setting or path at fault."""
