"""Raises the SDK's version in a manifest or an install line."""

from flake8_interactions.findings import Applicability, Edit, Fix
from flake8_interactions.sources.manifests.ranges import RECOMMENDED, Dialect, landmarks
from flake8_interactions.sources.manifests.requirements import Requirement


def raised(requirement: Requirement) -> str:
    """A range from the recommended version up, which keeps what the old one says about later versions."""
    if requirement.dialect is Dialect.PEP_440:
        clauses = [clause.strip() for clause in requirement.range.split(",")]
        limits = [c for c in clauses if c.startswith(("<", "!=")) and _limits_later_versions(c)]
        return ",".join([f">={RECOMMENDED}", *limits])
    if requirement.dialect is Dialect.URL:  # Not every host takes a range, so there is one only where there was.
        return f"^{RECOMMENDED}" if requirement.range.startswith(("^", "%")) else str(RECOMMENDED)
    return f">={RECOMMENDED}" if requirement.releases[-1].major > RECOMMENDED.major else f"^{RECOMMENDED}"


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
    return Fix(f"Require {RECOMMENDED} or later", Applicability.UNSAFE, tuple(edits))


def _limits_later_versions(clause: str) -> bool:
    is_in_the_past = clause.startswith("!=") and all(
        r < RECOMMENDED for r in landmarks(f"=={clause[2:]}", Dialect.PEP_440)
    )
    return RECOMMENDED in landmarks(clause, Dialect.PEP_440) and not is_in_the_past
