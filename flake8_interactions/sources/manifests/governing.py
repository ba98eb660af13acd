"""Which manifests decide the SDK that a file of code runs on."""

import contextlib
import os
import re
from functools import cache, lru_cache
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.discovery import ancestors, entries_of
from flake8_interactions.sources.documents import (
    LANGUAGES,
    MARKDOWN_SUFFIXES,
    MARKUP_SUFFIXES,
    NOTEBOOK_SUFFIX,
    PAGE_SUFFIXES,
    language_at,
    suffix_of,
)
from flake8_interactions.sources.import_search import specifiers
from flake8_interactions.sources.includes import with_included
from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language, language_of
from flake8_interactions.sources.manifest_names import REQUIREMENTS_FOLDER, SCRIPT_OPENING, Format, format_of, home_of
from flake8_interactions.sources.manifests.deciding import Circumstances, decide
from flake8_interactions.sources.manifests.python import script_metadata
from flake8_interactions.sources.manifests.ranges import FIRST_OUTPUT_TEXT, FIRST_STEPS, FIRST_V1, Release
from flake8_interactions.sources.manifests.requirements import Force, Member, Requirement
from flake8_interactions.sources.parsers import json_object, strings_at
from flake8_interactions.sources.project import Project, closure
from flake8_interactions.sources.reading import NotAFileError
from flake8_interactions.sources.specifiers import package_of
from flake8_interactions.sources.workspaces import is_member, member_globs

# A range that ends before 2.4 has 2, or 2.0 to 2.4, soon after the name. Other files need no parser and no library.
EARLY_VERSION = re.compile(rb"(?is)genai.{0,1000}?(?<![\d.])2(?:\.[0-4](?!\d)|(?![\w.]))")
VERSIONED = f"{schema.NODE_PACKAGE}@".encode()
Files = dict[str, Format]


class Manifest(NamedTuple):
    """A manifest, a lockfile or a file of code that states a version, as one package sees it."""

    path: str
    format: Format
    member: Member = Member()
    heeded: frozenset[Requirement] | None = None  # None for all that it states.


class Manifests:
    """Remembers what it has read, so it serves one run."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.governing = cache(self._governing)
        self.within = cache(self._within)
        self.is_early = cache(self._is_early)
        self.newest = cache(self._newest)
        self._stated = cache(self._read)
        self._home = cache(self._nearest_package)
        self._files = cache(self._files_in)
        self._installation = cache(self._installed_by)
        self._names = cache(self._names_in)
        self._text = cache(self._text_of)
        self._globs = cache(lambda root, language: member_globs(root, language, self._text))

    def requirements(self, manifest: Manifest) -> list[Requirement]:
        """Raises UncheckableError for a file that cannot be read, or that names the SDK and is malformed."""
        stated = self._stated(manifest.path, manifest.format, manifest.member)
        return [found for found in stated if manifest.heeded is None or found in manifest.heeded]

    def _governing(self, path: str) -> list[Manifest]:
        """For a file of code. One that states a version governs itself, and only a notebook needs more than that."""
        own = self.within(path)
        if own and own[0].format is not Format.INSTALL_LINES:
            return own
        return own + [manifest for language in self._languages(path) for manifest in self._outside(path, language)]

    def _within(self, path: str) -> list[Manifest]:
        """What a file of code says itself."""
        suffix = suffix_of(path)
        data = b"" if suffix in MARKDOWN_SUFFIXES else self.project.search_text(path)
        if suffix == NOTEBOOK_SUFFIX:
            return [Manifest(path, Format.INSTALL_LINES)] if b"genai" in data.lower() else []
        if SCRIPT_OPENING.encode() in data and self._languages(path) == [PYTHON]:
            is_script = script_metadata(self._text(path)) is not None
            return self._decided({path: Format.INLINE_SCRIPT}) if is_script else []
        formats = [Format.SPECIFIERS] * (VERSIONED in data)
        formats += [Format.PAGE_MAP] * (suffix in PAGE_SUFFIXES and b"genai" in data and b"importmap" in data.lower())
        return [manifest for format in formats if self._has_say(manifest := Manifest(path, format))]

    def _has_say(self, manifest: Manifest) -> bool:
        try:
            return bool(self.requirements(manifest))
        except UncheckableError:
            return True

    def _languages(self, path: str) -> list[Language]:
        suffix = suffix_of(path)
        if suffix in LANGUAGES or suffix in MARKUP_SUFFIXES:
            return [language_at(path)]
        try:
            return [*dict.fromkeys(map(language_of, self.project.document(path).snippets))]
        except UncheckableError:
            return []

    def _outside(self, path: str, language: Language) -> list[Manifest]:
        if language is JAVASCRIPT and schema.NODE_PACKAGE not in self._packages_imported(
            [path]
        ):  # As from Deno's deps.ts.
            lent = (manifest for other in self.project.imports(path) for manifest in self.within(other))
            if pins := [manifest for manifest in lent if manifest.format is Format.SPECIFIERS]:
                return pins
        if (home := self._home(os.path.dirname(path), language)) is None:
            return []
        manifests = self._installation(home, language, frozenset())
        names = {found.name for found in self._statements({m.path: m.format for m in manifests})}
        if names <= {schema.NODE_PACKAGE}:
            return manifests
        # With an alias there may be several copies. The one that counts is imported here, or by what this imports.
        imported = self._packages_imported([path]) & names
        imported = imported or self._packages_imported(closure([path], self.project.imports)) & names
        return self._installation(home, language, imported)

    def _packages_imported(self, paths: list[str]) -> frozenset[str]:
        return frozenset(
            package_of(name) for p in paths for name in specifiers(self.project.search_text(p), JAVASCRIPT)
        )

    def _is_early(self, manifest: Manifest) -> bool:
        with contextlib.suppress(UncheckableError):
            return EARLY_VERSION.search(self.project.search_text(manifest.path)) is not None and any(
                found.is_held_below(FIRST_OUTPUT_TEXT) and not found.is_held_below(FIRST_STEPS)
                for found in self.requirements(manifest)
            )
        return False

    def _newest(self, manifest: Manifest) -> Release | None:
        try:
            requirements = self.requirements(manifest)
        except UncheckableError:
            return None
        tops = [(found.force, top) for found in requirements if (top := _top_of(found))]
        choices = [top for force, top in tops if force is Force.ALTERNATIVE]
        limits = [top for force, top in tops if force is not Force.ALTERNATIVE]
        return min(limits + sorted(choices)[-1:], default=None)

    def _readable(self, path: str, format: Format) -> list[Requirement]:
        try:
            return self._stated(path, format, Member())
        except UncheckableError:
            return []

    def _read(self, path: str, format: Format, member: Member) -> list[Requirement]:
        try:
            if b"genai" not in self.project.searchable(path).lower():
                return []
        except NotAFileError:
            return []
        from flake8_interactions.sources.manifests.reading import read_requirements  # With every format's reader.

        return read_requirements(self.project.document(path), format, member)

    def _nearest_package(self, folder: str, language: Language) -> str | None:
        for path, format in self._files(folder, language).items():
            if format.is_lockfile or any(word in self._text(path) for word in format.value.words):
                return folder
        return None if self._is_top(folder) else self._home(os.path.dirname(folder), language)

    def _installed_by(self, folder: str, language: Language, imported: frozenset[str]) -> list[Manifest]:
        """A member has its workspace's lockfile, and the workspace's range too if it names none itself."""
        own = self._files(folder, language)
        for root in () if any(format.is_lockfile for format in own.values()) else ancestors(folder):
            place = os.path.relpath(folder, root).replace(os.sep, "/")
            if root != folder and is_member(place, self._globs(root, language)):
                return self._decided(own, self._files(root, language), place, imported)
            if self._is_top(root):
                break
        return self._decided(own, imported=imported)

    def _decided(
        self, own: Files, top: Files | None = None, place: str = ".", imported: frozenset[str] = frozenset()
    ) -> list[Manifest]:
        top = own if top is None else top
        # A package.json's `packageManager`, or a file that only one tool writes. pip leaves no such sign.
        tools = {format.value.tool for format in top.values() if format is not Format.REQUIREMENTS}
        tools.update(manager.partition("@")[0] for manager in self._field(top, "packageManager"))
        package = next(iter(self._field(own, "name")), None)
        circumstances = Circumstances(package, frozenset(filter(None, tools)), imported)
        name, heeded = decide(self._statements(own), self._statements(top), circumstances)
        member = Member(place, name, frozenset(found.range for found in heeded))
        return [
            Manifest(path, format, member) if format.is_lockfile else Manifest(path, format, heeded=frozenset(heeded))
            for path, format in (own | top).items()
        ]

    def _statements(self, files: Files) -> list[Requirement]:
        return [found for path, kind in files.items() if not kind.is_lockfile for found in self._readable(path, kind)]

    def _field(self, files: Files, key: str) -> list[str]:
        texts = (self._text(path) for path, format in files.items() if format is Format.PACKAGE_JSON)
        return [value for text in texts for value in strings_at(json_object(text), key)]

    def _files_in(self, folder: str, language: Language) -> Files:
        folders = [folder, os.path.join(folder, REQUIREMENTS_FOLDER)]
        paths = (os.path.join(parent, name) for parent in folders for name in sorted(self._names(parent)))
        own = (
            p for p in paths if (format := format_of(p)) and format.value.language is language and home_of(p) == folder
        )
        return with_included(own, self._text)

    def _is_top(self, folder: str) -> bool:
        return ".git" in self._names(folder) or folder == os.path.dirname(folder)

    def _names_in(self, folder: str) -> set[str]:
        unsaved = {os.path.basename(path) for path in self.project.buffers if os.path.dirname(path) == folder}
        return unsaved | entries_of(folder)

    def _text_of(self, path: str) -> str:
        try:
            return self.project.document(path).page(None).text
        except (UncheckableError, IndexError):  # A notebook may have no page.
            return ""


def _top_of(found: Requirement) -> Release | None:
    return FIRST_V1 if found.range == "latest" else max(found.releases, default=None)


@lru_cache(maxsize=1)
def manifests_of(project: Project) -> Manifests:
    return Manifests(project)


def is_locked_before_output_text(project: Project, path: str) -> bool:
    """Whether a manifest holds the file's SDK to a version that has steps, but no `output_text` to rely on."""
    manifests = manifests_of(project)
    return any(map(manifests.is_early, manifests.governing(path)))


def installed_version(project: Project, path: str) -> Release | None:
    """What a fresh install gives the file: the locked SDK, or the newest that its ranges allow. None if nothing says.

    For a range it is a landmark, which is exact only in comparisons with the releases that ranges.py names.
    """
    manifests = manifests_of(project)
    return min(filter(None, map(manifests.newest, manifests.governing(path))), default=None)
