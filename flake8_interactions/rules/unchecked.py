"""GIA001, which the engine reports itself."""

from flake8_interactions.findings import Finding, Location, Position, Rule, Severity, Symptom

UNCHECKED = Rule(
    "GIA001",
    "unchecked-file",
    Severity.ERROR,
    Symptom.UNCHECKED,
    "A file that may use the Interactions API could not be checked",
    "Remove the cause, or exclude the file and review it yourself.",
)


def unchecked(path: str, cause: str) -> Finding:
    start = Position(1, 1)
    return Finding(UNCHECKED, f"This file could not be checked: {cause}", Location(path, None, start, start))
