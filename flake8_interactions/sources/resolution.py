"""From the module that an import names to the project's file that holds it."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import cache

from flake8_interactions import schema
from flake8_interactions.sources.discovery import ancestors, entries_of, project_root
from flake8_interactions.sources.documents import Document
from flake8_interactions.sources.packages import Package, read_package
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.specifiers import package_of, with_plain_specifiers
from flake8_interactions.sources.tsconfig import CONFIG_NAMES, Config, Configs
from flake8_interactions.sources.workspaces import WORKSPACE_FILES, member_folders

SCRIPT_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")
COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")
# Bundlers and frameworks set these up without a line in tsconfig.json.
CONVENTIONAL_ALIASES = {"@/": ("src", ""), "~/": ("src", "app", ""), "$lib/": (os.path.join("src", "lib"),)}


class Resolver:
    """Remembers what it has seen of the file system, so it serves one run."""

    def __init__(self) -> None:
        self.python = cache(self._python)
        self.script = cache(self._script)
        self.entries = cache(entries_of)
        self._search_path = cache(self._python_search_path)
        self._holding = cache(self._bases_holding)
        self._below = cache(self._python_below)
        self._configs = Configs(self._installed)
        self._configs_for = cache(self._serving_configs)
        self._members: Callable[[str, bool], tuple[str, ...]] = cache(self._workspace_members)
        self._package_in = cache(lambda folder: read_package(folder, self.entries(folder)))
        self._packages_above = cache(self._enclosing_packages)
        self._by_name = cache(self._packages_by_name)
        self.package_names = cache(self._package_names)
        self.root = cache(project_root)

    def plain(self, document: Document) -> Document:
        """With the SDK's own name in every import of it, whatever the specifier."""
        if all(snippet.language is Language.PYTHON for snippet in document.snippets):
            return document
        aliases = {name for p in self._packages_above(os.path.dirname(document.path)) for name in p.sdk_names}
        return document._replace(snippets=tuple(with_plain_specifiers(s, aliases) for s in document.snippets))

    def _package_names(self, folder: str) -> list[str]:
        """The names, other than their own, by which the files of this folder may be imported."""
        above = self._packages_above(folder)
        homes = dict.fromkeys([*ancestors(folder), *self._members(folder, False)])
        paths = filter(None, map(self._config_in, homes))
        tables = [config.aliases for path in paths for config in self._configs.projects(path)]
        tables += [table for package in above for table in (package.imports, *package.scopes.values())]
        names = [*(package.name for package in above), *(name for t in tables for name in t.names_within(folder))]
        return [name for name in dict.fromkeys(names) if name and any(map(str.isalnum, name))]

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
        for candidate in map(os.path.normpath, self._candidates(folder, specifier)):
            stem, suffix = os.path.splitext(candidate)
            if suffix in SCRIPT_SUFFIXES + COMPONENT_SUFFIXES and self._is_file(candidate):
                return candidate
            # TypeScript's imports name the compiled file.
            for base in stem if suffix in SCRIPT_SUFFIXES else candidate, os.path.join(candidate, "index"):
                for ending in SCRIPT_SUFFIXES:
                    if self._is_file(base + ending):
                        return base + ending
        return None

    def _candidates(self, folder: str, specifier: str) -> Iterator[str]:
        if specifier.startswith("."):
            yield os.path.join(folder, specifier)
            return
        for config in self._configs_for(folder):
            yield from config.expand(specifier)
        for package in self._packages_above(folder):
            yield from package.mapped(folder, specifier)
        yield from self._conventional(folder, specifier)
        yield from self._in_workspace(folder, specifier)

    def _in_workspace(self, folder: str, specifier: str) -> list[str]:
        """A package that has `exports` can also import itself by its name."""
        name = package_of(specifier)
        own = [p for p in self._packages_above(folder)[:1] if p.name == name and any(p.exports.targets.values())]
        package = own[0] if own else self._by_name(self._members(folder, False)).get(name)
        return package.candidates(specifier.removeprefix(name)) if package else []

    def _installed(self, folder: str, specifier: str) -> Iterator[str]:
        """Where a tsconfig.json finds the one that it extends."""
        yield from self._in_workspace(folder, specifier)
        yield from (os.path.join(above, "node_modules", specifier) for above in ancestors(folder))

    def _enclosing_packages(self, folder: str) -> list[Package]:
        """Nearest first."""
        return [*filter(None, map(self._package_in, ancestors(folder)))]

    def _packages_by_name(self, folders: tuple[str, ...]) -> dict[str | None, Package]:
        return {package.name: package for package in map(self._package_in, folders) if package}

    def _conventional(self, folder: str, specifier: str) -> list[str]:
        return [
            os.path.join(root, base, specifier.removeprefix(alias))
            for alias, bases in CONVENTIONAL_ALIASES.items()
            if specifier.startswith(alias) and (root := self.root(folder))
            for base in bases
        ]

    def _config_in(self, folder: str) -> str | None:
        return next((os.path.join(folder, name) for name in CONFIG_NAMES if name in self.entries(folder)), None)

    def _serving_configs(self, folder: str) -> list[Config]:
        """From the nearest file up, until one includes the folder."""
        configs: list[Config] = []
        for path in filter(None, map(self._config_in, ancestors(folder))):
            configs += self._configs.serving(path, folder)
            if any(config.covers(folder) for config in configs):
                break
        return configs
