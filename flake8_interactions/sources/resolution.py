"""From the module that an import names to the project's file that holds it."""

import os
import sys
from functools import cache, cached_property
from typing import TYPE_CHECKING

from flake8_interactions import schema
from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.documents import COMPONENT_SUFFIXES, SCRIPT_SUFFIXES, Document
from flake8_interactions.sources.languages import PYTHON
from flake8_interactions.sources.layout import Layout
from flake8_interactions.sources.pages import Grammar

if TYPE_CHECKING:
    from flake8_interactions.sources.script_resolution import ScriptResolver


class Resolver:
    """Remembers what it has seen of the file system, so it serves one run."""

    def __init__(self) -> None:
        self._layout = Layout()
        self.entries, self.root = self._layout.entries, self._layout.root
        self.python = cache(self._python)
        self._search_path = cache(self._python_search_path)
        self._holding = cache(self._bases_holding)
        self._below = cache(self._python_below)

    @cached_property
    def _scripts(self) -> "ScriptResolver":
        """A run on Python alone never imports it."""
        from flake8_interactions.sources.script_resolution import ScriptResolver

        return ScriptResolver(self._layout)

    def script(self, folder: str, specifier: str) -> str | None:
        return self._scripts.resolve(folder, specifier)

    def package_names(self, folder: str) -> list[str]:
        """The names, other than their own, by which the scripts of this folder may be imported."""
        has_scripts = any(name.endswith(SCRIPT_SUFFIXES + COMPONENT_SUFFIXES) for name in self.entries(folder))
        return self._scripts.package_names(folder) if has_scripts else []

    def plain(self, document: Document) -> Document:
        """With the SDK's own name in every import of it, whatever the specifier."""
        is_python = all(snippet.language is Grammar.PYTHON for snippet in document.snippets)
        return document if is_python else self._scripts.plain(document)

    def _python(self, folder: str, specifier: str, added: tuple[str, ...]) -> str | None:
        """`a.b` or `..a`, imported from a folder. A namespace package resolves to its folder."""
        name = specifier.lstrip(".")
        if levels := len(specifier) - len(name):
            return self._below(os.path.normpath(os.path.join(folder, *[".."] * (levels - 1))), name)
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names or name.startswith(schema.PYTHON_NAMESPACE):
            return None
        found = [path for base in self._holding(folder, top, added) if (path := self._below(base, name))]
        # As in Python, a folder without `__init__.py` counts only if no module has the name.
        return min(found, key=lambda path: not path.endswith(".py"), default=None)

    def _bases_holding(self, folder: str, top: str, added: tuple[str, ...]) -> list[str]:
        bases = self._search_path(folder)
        # What a script adds to the path comes before the folders that we only guess to be on it.
        bases = [*bases[:1], *(os.path.join(base, name) for base in bases for name in added), *bases[1:]]
        if (end := f"{folder}{os.sep}".rfind(f"{os.sep}{top}{os.sep}")) > 0:  # Nothing marks a namespace package.
            bases.append(folder[:end])
        return [base for base in bases if top in self.entries(base) or f"{top}.py" in self.entries(base)]

    def _python_below(self, base: str, name: str) -> str | None:
        path = os.path.join(base, *name.split(".")) if name else base
        for candidate in os.path.join(path, "__init__.py"), f"{path}.py":
            if self._layout.is_file(candidate):
                return candidate
        return path if self.entries(path) else None

    def _python_search_path(self, folder: str) -> list[str]:
        """Where scripts and test runners put on `sys.path`: each folder above that is no package, and `src`."""
        root = self.root(folder)
        bases = []
        for base in ancestors(folder):
            if base == root or "__init__.py" not in self.entries(base):
                bases += [base, os.path.join(base, "src")]
                if base == root or (root is None and base != folder and len(bases) > 2):
                    break
        for member in self._layout.members(folder, PYTHON):
            bases += [member, os.path.join(member, "src")]
        # The services of one repository often share a package at its top.
        return bases + [base for base in ancestors(folder) if ".git" in self.entries(base)][:1]
