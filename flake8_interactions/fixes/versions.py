"""Raises the SDK's version in a manifest or an install line."""

from flake8_interactions import schema
from flake8_interactions.findings import Applicability, Edit, Fix, Reason
from flake8_interactions.sources.manifests.ranges import FIRST_V1, RECOMMENDED, Dialect, Release, landmarks
from flake8_interactions.sources.manifests.requirements import Requirement


def raised(requirement: Requirement) -> str:
    """A range from the recommended version up, which keeps what the old one says about later versions."""
    floor = RECOMMENDED[requirement.package]
    if requirement.dialect is Dialect.PEP_440:
        clauses = [clause.strip() for clause in requirement.range.split(",")]
        limits = [c for c in clauses if c.startswith(("<", "!=")) and _limits_later_versions(c, floor)]
        return ",".join([f">={floor}", *limits])
    if requirement.dialect is Dialect.URL:  # Not every host takes a range, so there is one only where there was.
        return f"^{floor}" if requirement.range.startswith(("^", "%")) else str(floor)
    return f">={floor}" if requirement.releases[-1].major > floor.major else f"^{floor}"


def side_effects(requirement: Requirement) -> str:
    """What else changes where the raised range installs 3.x, as the end of a sentence."""
    if FIRST_V1 not in landmarks(raised(requirement), requirement.dialect):
        return ""
    httpx = " and no longer brings httpx" if requirement.package == schema.PYTHON_PACKAGE else ""
    return f" (that installs 3.x, which calls /v1/ in place of /v1beta/{httpx})"


def raise_versions(requirements: list[Requirement]) -> Fix | None:
    """All of a file's requirements, or none."""
    edits = []
    for found in requirements:
        if found.range_start is None:
            return None
        page, text = found.page, raised(found)
        start, end = found.range_start, found.range_start + len(found.range)
        if found.is_bare_argument:
            start, text = found.start, f'"{page.text[found.start : start]}{text}"'
        edits.append(Edit(page.location(start, end), text))
    title = f"Require {RECOMMENDED[requirements[0].package]} or later{max(map(side_effects, requirements))}"
    return Fix(title, Applicability.UNSAFE, tuple(edits), reason=Reason("it upgrades the whole SDK"))


def _limits_later_versions(clause: str, floor: Release) -> bool:
    is_in_the_past = clause.startswith("!=") and all(r < floor for r in landmarks(f"=={clause[2:]}", Dialect.PEP_440))
    return floor in landmarks(clause, Dialect.PEP_440) and not is_in_the_past
