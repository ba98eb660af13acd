"""Which manifests allow an SDK that is too old for the code that they govern."""

import os
from collections import defaultdict
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.documents import (
    MARKDOWN_SUFFIXES,
    NOTEBOOK_SUFFIX,
    PAGE_SUFFIXES,
    is_python,
    suffix_of,
)
from flake8_interactions.sources.languages import JAVASCRIPT
from flake8_interactions.sources.manifest_names import Format
from flake8_interactions.sources.manifests.governing import manifests_of
from flake8_interactions.sources.manifests.ranges import FIRST_OUTPUT_TEXT, FIRST_STEPS, Release
from flake8_interactions.sources.manifests.requirements import Force, Requirement
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.project import Project, closure
from flake8_interactions.sources.scripts import loaded_scripts

ENTRY_SUFFIXES = PAGE_SUFFIXES | {NOTEBOOK_SUFFIX}


class Verdicts(NamedTuple):
    """By path."""

    too_old: dict[str, list[Requirement]]  # The worst first.
    unreadable: dict[str, str]  # With the cause.


def judge(project: Project, targets: set[str], calling: set[str], reading: set[str]) -> Verdicts:
    """`calling` are the files that call the API through the SDK, and `reading` those that read `output_text`."""
    manifests = manifests_of(project)
    # What a README shows is no code of the package.
    users = sorted(path for path in calling if suffix_of(path) not in MARKDOWN_SUFFIXES)
    needs = {manifest: FIRST_STEPS for path in users for manifest in manifests.governing(path)}
    needs |= {m: FIRST_OUTPUT_TEXT for path in reading for m in manifests.governing(path) if m in needs}
    for entry in _entry_points(targets, users):  # What it installs or maps serves the modules that it runs, too.
        if own := [manifest for manifest in manifests.within(entry) if manifest.format is not Format.SPECIFIERS]:
            run = closure([entry, *_loaded_by(project, entry)], project.imports)
            if calling.intersection(run):
                needs |= dict.fromkeys(own, FIRST_OUTPUT_TEXT if reading.intersection(run) else FIRST_STEPS)
    found: dict[str, dict[Requirement, None]] = defaultdict(dict)
    unreadable = {}
    for manifest in (manifest for manifest in needs if manifest.path in targets):
        try:
            found[manifest.path] |= dict.fromkeys(_too_old(manifests.requirements(manifest), needs[manifest]))
        except UncheckableError as error:
            unreadable[manifest.path] = str(error)
    return Verdicts({path: sorted(old, key=_gravity) for path, old in found.items() if old}, unreadable)


def may_fail(project: Project, path: str, targets: set[str]) -> bool:
    """Whether one of the targets would get a finding if this file called the SDK and read `output_text`."""
    governing = targets.intersection(manifest.path for manifest in manifests_of(project).governing(path))
    return any(judge(project, governing, {path}, {path}))


def _entry_points(targets: set[str], users: list[str]) -> list[str]:
    """Notebooks, pages, and the Python scripts that are placed so that they can import one of the users."""
    above = {folder for path in users if is_python(path) for folder in ancestors(os.path.dirname(path))}
    return sorted(
        path
        for path in targets
        if suffix_of(path) in ENTRY_SUFFIXES or (path.rpartition(os.sep)[0] in above and is_python(path))
    )


def _loaded_by(project: Project, path: str) -> list[str]:
    """A source that starts with a slash is taken from the page's folder, as a development server does."""
    text = project.search_text(path).decode(errors="replace") if suffix_of(path) in PAGE_SUFFIXES else ""
    sources = loaded_scripts(Page(path, text))
    names = (f"./{source.partition('?')[0].lstrip('/')}" for source in sources)
    return [found for name in names if (found := project.resolve(path, name, JAVASCRIPT))]


def _too_old(requirements: list[Requirement], needed: Release) -> list[Requirement]:
    good = {found.force for found in requirements if found.ensures(needed)}
    return [
        found
        for found in requirements
        if not (good and found.force is Force.ALTERNATIVE)
        and (found.is_held_below(needed) or (found.has_floor_below(needed) and Force.ALWAYS not in good))
    ]


def _gravity(found: Requirement) -> tuple[bool, bool, int, int]:
    return not found.is_held_below(FIRST_STEPS), found.ensures(FIRST_STEPS), found.page.cell or 0, found.start
