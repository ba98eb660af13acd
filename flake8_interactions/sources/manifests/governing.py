"""Which manifests decide the SDK that a file of code runs on."""

import contextlib
import os
import re
from functools import cache, lru_cache
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.documents import LANGUAGES, MARKUP_SUFFIXES, NOTEBOOK_SUFFIX, suffix_of
from flake8_interactions.sources.manifest_names import REQUIREMENTS_FOLDER, Format, format_of, home_of
from flake8_interactions.sources.manifests.lockfiles import Member
from flake8_interactions.sources.manifests.pip import included_files
from flake8_interactions.sources.manifests.ranges import FIRST_OUTPUT_TEXT, FIRST_STEPS
from flake8_interactions.sources.manifests.reading import read_requirements
from flake8_interactions.sources.manifests.requirements import NAME, Requirement
from flake8_interactions.sources.manifests.workspaces import is_member, member_globs
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.project import Project, closure
from flake8_interactions.sources.reading import NotAFileError

# Without one of its words, such a file only holds the settings of tools, and its folder is no package.
PACKAGE_WORDS = {
    Format.PYPROJECT: ("dependenc",),
    Format.SETUP_CFG: ("install_requires", "extras_require"),
    Format.PACKAGE_JSON: ("ependencies", "workspaces"),
}
MAX_INCLUDED_FILES = 100
# A range that ends before 2.4 has 2, or 2.0 to 2.4, soon after the name. Other files need no parser and no library.
EARLY_VERSION = re.compile(rb"(?is)genai.{0,1000}?(?<![\d.])2(?:\.[0-4](?!\d)|(?![\w.]))")


class Manifest(NamedTuple):
    """A manifest, a lockfile or a notebook, as one package sees it."""

    path: str
    member: Member = Member()


class Manifests:
    """Remembers what it has read, so it serves one run."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.governing = cache(self._governing)
        self.requirements = cache(self._requirements)
        self.is_early = cache(self._is_early)
        self._above = cache(self._nearest)
        self._names = cache(self._names_in)
        self._text = cache(self._text_of)
        self._globs = cache(self._workspace_globs)

    def _governing(self, path: str) -> list[Manifest]:
        """For a file of code. A notebook also governs itself."""
        suffix = suffix_of(path)
        if suffix in LANGUAGES or suffix in MARKUP_SUFFIXES:
            return self._above(os.path.dirname(path), LANGUAGES.get(suffix) is Language.PYTHON)
        try:
            kinds = {snippet.language is Language.PYTHON for snippet in self.project.document(path).snippets}
        except UncheckableError:
            return []
        found = [manifest for python in sorted(kinds) for manifest in self._above(os.path.dirname(path), python)]
        return [Manifest(path), *found] if suffix == NOTEBOOK_SUFFIX else found

    def _is_early(self, manifest: Manifest) -> bool:
        return EARLY_VERSION.search(self.project.search_text(manifest.path)) is not None and any(
            found.is_held_below(FIRST_OUTPUT_TEXT) and not found.is_held_below(FIRST_STEPS)
            for found in self._readable_requirements(manifest)
        )

    def _readable_requirements(self, manifest: Manifest) -> list[Requirement]:
        try:
            return self.requirements(manifest)
        except UncheckableError:
            return []

    def _requirements(self, manifest: Manifest) -> list[Requirement]:
        """Raises UncheckableError for a file that cannot be read, or that names the SDK and is malformed."""
        try:
            if b"genai" not in self.project.searchable(manifest.path).lower():
                return []
        except NotAFileError:
            return []
        document = self.project.document(manifest.path)
        names_sdk = any(NAME.search(page.text) for page in document.pages)
        return read_requirements(document, manifest.member) if names_sdk else []

    def _nearest(self, folder: str, python: bool) -> list[Manifest]:
        paths = self._paths_in(folder, python)
        if any(map(self._describes_package, paths)) or (python and "setup.py" in self._names(folder)):
            own = [Manifest(path, self._member(folder, folder, python)) for path in self._with_included(paths)]
            return own + self._from_workspace(folder, python, paths)
        return [] if self._is_top(folder) else self._above(os.path.dirname(folder), python)

    def _from_workspace(self, folder: str, python: bool, own: list[str]) -> list[Manifest]:
        """A member has the workspace's lockfile, and its other manifests too if its own leave the SDK to them."""
        for root in () if any(map(_is_lockfile, own)) else ancestors(folder):
            if root != folder and (globs := self._globs(root, python)):
                member = self._member(root, folder, python)
                if is_member(member.folder, globs):
                    inherits = not any(NAME.search(self._text(path)) for path in own)
                    paths = self._paths_in(root, python)
                    return [Manifest(path, member) for path in paths if inherits or _is_lockfile(path)]
            if self._is_top(root):
                break
        return []

    def _member(self, root: str, folder: str, python: bool) -> Member:
        manifest = Manifest(os.path.join(folder, Format.PACKAGE_JSON.value))
        asked = [] if python else self._readable_requirements(manifest)
        return Member(os.path.relpath(folder, root).replace(os.sep, "/"), frozenset(found.range for found in asked))

    def _workspace_globs(self, root: str, python: bool) -> list[str]:
        return member_globs(lambda name: self._text(os.path.join(root, name)), python)

    def _with_included(self, paths: list[str]) -> list[str]:
        def included(path: str) -> list[str]:
            is_pip = format_of(path) is Format.REQUIREMENTS and self._text(path)
            return [*filter(format_of, included_files(self.project.document(path).page(None)))] if is_pip else []

        return closure(paths, included, MAX_INCLUDED_FILES)

    def _paths_in(self, folder: str, python: bool) -> list[str]:
        folders = [folder, os.path.join(folder, REQUIREMENTS_FOLDER)]
        paths = (os.path.join(parent, name) for parent in folders for name in sorted(self._names(parent)))
        return [p for p in paths if (format := format_of(p)) and format.is_python == python and home_of(p) == folder]

    def _describes_package(self, path: str) -> bool:
        format = format_of(path)
        return format not in PACKAGE_WORDS or any(word in self._text(path) for word in PACKAGE_WORDS[format])

    def _is_top(self, folder: str) -> bool:
        return ".git" in self._names(folder) or folder == os.path.dirname(folder)

    def _names_in(self, folder: str) -> set[str]:
        names = {os.path.basename(path) for path in self.project.buffers if os.path.dirname(path) == folder}
        with contextlib.suppress(OSError, ValueError):
            names.update(os.listdir(folder))
        return names

    def _text_of(self, path: str) -> str:
        try:
            return self.project.document(path).page(None).text
        except UncheckableError:
            return ""


@lru_cache(maxsize=1)
def manifests_of(project: Project) -> Manifests:
    return Manifests(project)


def is_locked_before_output_text(project: Project, path: str) -> bool:
    """Whether a manifest holds the file's SDK to a version that has steps, but no `output_text` to rely on."""
    manifests = manifests_of(project)
    return any(map(manifests.is_early, manifests.governing(path)))


def _is_lockfile(path: str) -> bool:
    format = format_of(path)
    return format is not None and format.is_lockfile
