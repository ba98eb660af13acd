"""From the module that an import names to the project's file that holds it."""

import os
import sys
from collections.abc import Callable
from functools import cache

from flake8_interactions import schema
from flake8_interactions.sources.discovery import ancestors, project_root
from flake8_interactions.sources.monorepo import WORKSPACE_FILES, member_folders, packages_in, subpath_imports
from flake8_interactions.sources.tsconfig import Aliases, read_aliases

SCRIPT_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")
COMPONENT_SUFFIXES = (".vue", ".svelte")
# Bundlers and frameworks set these up without a line in tsconfig.json.
CONVENTIONAL_ALIASES = {"@/": ("src", ""), "~/": ("src", "app", ""), "$lib/": (os.path.join("src", "lib"),)}


class Resolver:
    """Remembers what it has seen of the file system, so it serves one run."""

    def __init__(self) -> None:
        self.python = cache(self._python)
        self.script = cache(self._script)
        self.entries = cache(_entries)
        self._search_path = cache(self._python_search_path)
        self._holding = cache(self._bases_holding)
        self._below = cache(self._python_below)
        self._subpaths = cache(subpath_imports)
        self._config_in = cache(self._nearest_config)
        self._members: Callable[[str, bool], tuple[str, ...]] = cache(self._workspace_members)
        self._packages = cache(packages_in)
        self.root = cache(project_root)

    def package_names(self, folder: str) -> list[str]:
        """The names by which other packages of a workspace import from this folder."""
        packages = self._packages(self._members(folder, False))
        return [name for name, package in packages.items() if f"{folder}{os.sep}".startswith(package.folder + os.sep)]

    def _workspace_members(self, folder: str, python: bool) -> tuple[str, ...]:
        entries = self.entries(folder)
        if not entries.isdisjoint(WORKSPACE_FILES[python]) and (members := member_folders(folder, python)):
            return members
        return (
            ()
            if ".git" in entries or folder == os.path.dirname(folder)
            else self._members(os.path.dirname(folder), python)
        )

    def _is_file(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return name in self.entries(folder)

    def _python(self, folder: str, specifier: str, added: tuple[str, ...]) -> str | None:
        """`a.b` or `..a`, imported from a folder. A namespace package resolves to its folder."""
        name = specifier.lstrip(".")
        if levels := len(specifier) - len(name):
            return self._below(os.path.normpath(os.path.join(folder, *[".."] * (levels - 1))), name)
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names or name.startswith(schema.PYTHON_NAMESPACE):
            return None
        return next(filter(None, (self._below(base, name) for base in self._holding(folder, top, added))), None)

    def _bases_holding(self, folder: str, top: str, added: tuple[str, ...]) -> list[str]:
        bases = self._search_path(folder)
        bases = bases + [os.path.join(base, name) for base in bases for name in added]
        if (end := f"{folder}{os.sep}".rfind(f"{os.sep}{top}{os.sep}")) > 0:  # Nothing marks a namespace package.
            bases.append(folder[:end])
        return [base for base in bases if top in self.entries(base) or f"{top}.py" in self.entries(base)]

    def _python_below(self, base: str, name: str) -> str | None:
        path = os.path.join(base, *name.split(".")) if name else base
        for candidate in os.path.join(path, "__init__.py"), f"{path}.py":
            if self._is_file(candidate):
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
        return bases + [
            base for member in self._members(folder, True) for base in (member, os.path.join(member, "src"))
        ]

    def _script(self, folder: str, specifier: str) -> str | None:
        """`./a.js`, `../a` or an alias, imported from a folder."""
        if specifier.startswith("."):
            candidates = [os.path.join(folder, specifier)]
        else:
            config = self._config_in(folder)
            candidates = [*(config.expand(specifier) if config else ()), *self._conventional(folder, specifier)]
            if specifier.startswith("#") and (root := self.root(folder)):
                candidates += self._subpaths(root).expand(specifier)
            name = "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])
            if package := self._packages(self._members(folder, False)).get(name):
                candidates += package.candidates(specifier.removeprefix(name))
        for candidate in map(os.path.normpath, candidates):
            stem, suffix = os.path.splitext(candidate)
            if suffix in SCRIPT_SUFFIXES + COMPONENT_SUFFIXES and self._is_file(candidate):
                return candidate
            # TypeScript's imports name the compiled file.
            for base in stem if suffix in SCRIPT_SUFFIXES else candidate, os.path.join(candidate, "index"):
                for ending in SCRIPT_SUFFIXES:
                    if self._is_file(base + ending):
                        return base + ending
        return None

    def _conventional(self, folder: str, specifier: str) -> list[str]:
        return [
            os.path.join(root, base, specifier.removeprefix(alias))
            for alias, bases in CONVENTIONAL_ALIASES.items()
            if specifier.startswith(alias) and (root := self.root(folder))
            for base in bases
        ]

    def _nearest_config(self, folder: str) -> Aliases | None:
        for name in "tsconfig.json", "jsconfig.json":
            if name in self.entries(folder):
                return read_aliases(os.path.join(folder, name))
        return None if folder == os.path.dirname(folder) else self._config_in(os.path.dirname(folder))


def _entries(folder: str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except (OSError, ValueError):
        return frozenset()
