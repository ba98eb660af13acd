"""GIA502 and GIA503: the version of the SDK that a project asks for.

Every analysis imports the rules, so the code that reads manifests is imported only once there is one to judge.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions import schema
from flake8_interactions.findings import Finding, Rule, Severity, Symptom
from flake8_interactions.rules.unchecked import unchecked
from flake8_interactions.sources.project import Project

if TYPE_CHECKING:
    from flake8_interactions.sources.manifests.requirements import Requirement

FLOORS = " or ".join(f"{package} {number}" for package, number in schema.RECOMMENDED_VERSIONS.items())
HELD_BACK = Rule(
    "GIA502",
    "legacy-sdk",
    Severity.ERROR,
    Symptom.REJECTED,
    "The SDK is held below 2.0",
    f"Require at least {FLOORS}, and update the lockfile.",
)
LOW_FLOOR = Rule(
    "GIA503",
    "low-sdk-floor",
    Severity.WARNING,
    Symptom.FRAGILE,
    "The SDK's minimum version is too low",
    f"Raise the minimum to {FLOORS}, so that an existing environment is upgraded too.",
)


def version_findings(
    project: Project, targets: set[str], calling: set[str], reading: set[str], with_fix: bool
) -> list[Finding]:
    """One finding for a file, on its worst requirement."""
    from flake8_interactions.fixes.versions import raise_versions
    from flake8_interactions.sources.manifests.verdicts import judge

    verdicts = judge(project, targets, calling, reading)
    return [
        *(unchecked(path, cause) for path, cause in verdicts.unreadable.items()),
        *(
            _finding(old[0])._replace(fix=raise_versions(old) if with_fix else None)
            for old in verdicts.too_old.values()
        ),
    ]


def _finding(found: Requirement) -> Finding:
    from flake8_interactions.fixes.versions import raised, side_effects
    from flake8_interactions.sources.manifests.ranges import FIRST_STEPS

    name = found.page.text[found.start : found.name_end]
    is_held = found.is_held_below(FIRST_STEPS)
    if found.ensures(FIRST_STEPS):
        harm = f"`output_text` needs {schema.FIRST_OUTPUT_TEXT_VERSION}"
    else:
        harm = "1.x knows only the removed schema"
    if found.command:
        fault = f"`{name}` is locked at {found.releases[0]}"
        advice = f"require {schema.RECOMMENDED_VERSIONS[found.package]} or later and run `{found.command}`"
    else:
        fault = f"`{name}` at `{found.range}` " + ("cannot reach 2.0" if is_held else f"allows {found.releases[0]}")
        advice = f"require `{raised(found)}`{side_effects(found)}"
    location = found.page.location(found.start, found.name_end)
    return Finding(HELD_BACK if is_held else LOW_FLOOR, f"{fault}, and {harm}: {advice}", location)
