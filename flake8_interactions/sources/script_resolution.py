"""From a specifier of JavaScript or TypeScript to the project's file that it names."""

import os
from collections.abc import Iterator
from functools import cache

from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.documents import COMPONENT_SUFFIXES, SCRIPT_SUFFIXES, Document
from flake8_interactions.sources.languages import JAVASCRIPT
from flake8_interactions.sources.layout import Layout
from flake8_interactions.sources.packages import Package, read_package
from flake8_interactions.sources.specifiers import package_of, with_plain_specifiers
from flake8_interactions.sources.tsconfig import CONFIG_NAMES, Config, Configs

# Bundlers and frameworks set these up without a line in tsconfig.json.
CONVENTIONAL_ALIASES = {"@/": ("src", ""), "~/": ("src", "app", ""), "$lib/": (os.path.join("src", "lib"),)}


class ScriptResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.resolve = cache(self._resolve)
        self.package_names = cache(self._package_names)
        self._configs = Configs(self._installed)
        self._configs_for = cache(self._serving_configs)
        self._package_in = cache(lambda folder: read_package(folder, layout.entries(folder)))
        self._packages_above = cache(self._enclosing_packages)
        self._by_name = cache(self._packages_by_name)

    def plain(self, document: Document) -> Document:
        aliases = {name for p in self._packages_above(os.path.dirname(document.path)) for name in p.sdk_names}
        return document._replace(snippets=tuple(with_plain_specifiers(s, aliases) for s in document.snippets))

    def _package_names(self, folder: str) -> list[str]:
        above = self._packages_above(folder)
        homes = dict.fromkeys([*ancestors(folder), *self._layout.members(folder, JAVASCRIPT)])
        paths = filter(None, map(self._config_in, homes))
        tables = [config.aliases for path in paths for config in self._configs.projects(path)]
        tables += [table for package in above for table in (package.imports, *package.scopes.values())]
        names = [*(package.name for package in above), *(name for t in tables for name in t.names_within(folder))]
        return [name for name in dict.fromkeys(names) if name and any(map(str.isalnum, name))]

    def _resolve(self, folder: str, specifier: str) -> str | None:
        """`./a.js`, `../a` or an alias, imported from a folder."""
        for candidate in map(os.path.normpath, self._candidates(folder, specifier)):
            stem, suffix = os.path.splitext(candidate)
            if suffix in SCRIPT_SUFFIXES + COMPONENT_SUFFIXES and self._layout.is_file(candidate):
                return candidate
            # TypeScript's imports name the compiled file.
            for base in stem if suffix in SCRIPT_SUFFIXES else candidate, os.path.join(candidate, "index"):
                for ending in SCRIPT_SUFFIXES:
                    if self._layout.is_file(base + ending):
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
        package = own[0] if own else self._by_name(self._layout.members(folder, JAVASCRIPT)).get(name)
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
            if specifier.startswith(alias) and (root := self._layout.root(folder))
            for base in bases
        ]

    def _config_in(self, folder: str) -> str | None:
        return next((os.path.join(folder, name) for name in CONFIG_NAMES if name in self._layout.entries(folder)), None)

    def _serving_configs(self, folder: str) -> list[Config]:
        """From the nearest file up, until one includes the folder."""
        configs: list[Config] = []
        for path in filter(None, map(self._config_in, ancestors(folder))):
            configs += self._configs.serving(path, folder)
            if any(config.covers(folder) for config in configs):
                break
        return configs
