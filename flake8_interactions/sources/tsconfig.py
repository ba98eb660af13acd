"""The import aliases of a tsconfig.json, `paths` and `baseUrl`, through its `extends` and `references`."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from flake8_interactions.sources.aliases import Aliases
from flake8_interactions.sources.parsers import items_at, json_object, read_text, strings_at, values_at
from flake8_interactions.sources.workspaces import matches

CONFIG_NAMES = ("tsconfig.json", "jsconfig.json")
CONFIG_DIR = "${configDir}"
INHERITED = ("compilerOptions.paths", "compilerOptions.baseUrl", "files", "include", "exclude")


class Option(NamedTuple):
    value: Any
    folder: str  # Of the file that sets it.


class Config(NamedTuple):
    aliases: Aliases
    base_url: str | None
    included: list[str]  # Globs for folders, with forward slashes.
    excluded: list[str]

    def expand(self, specifier: str) -> list[str]:
        return [*self.aliases.expand(specifier), *([os.path.join(self.base_url, specifier)] if self.base_url else [])]

    def covers(self, folder: str) -> bool:
        is_included, is_excluded = (
            any(matches(folder.replace(os.sep, "/"), glob) for glob in globs)
            for globs in (self.included, self.excluded)
        )
        return is_included and not is_excluded


class Configs:
    """`locate` gives the paths that a package's specifier may stand for, when it is named in a folder."""

    def __init__(self, locate: Callable[[str, str], Iterable[str]]) -> None:
        self.locate = locate
        self.projects = cache(self._projects)
        self._read = cache(lambda path: json_object(read_text(path)))
        self._options: dict[str, dict[str, Option]] = {}

    def serving(self, path: str, folder: str) -> list[Config]:
        """Of a file and those that it refers to, the ones that include the folder. Bundlers also heed the first."""
        own, *referenced = self.projects(path)
        covering = [config for config in (own, *referenced) if config.covers(folder)]
        return [*covering, own] if covering else [own, *referenced]

    def _projects(self, path: str) -> list[Config]:
        paths = [path]
        for referrer in paths:
            for reference in values_at(self._read(referrer), "references"):
                for name in strings_at(reference, "path"):
                    found = os.path.normpath(os.path.join(os.path.dirname(referrer), name))
                    found = found if found.endswith(".json") else os.path.join(found, CONFIG_NAMES[0])
                    paths += [found] * (found not in paths)
        return [_config(os.path.dirname(path), self._inherited(path)) for path in paths]

    def _inherited(self, path: str) -> dict[str, Option]:
        """Each option on its own, from the last file that sets it. A cycle finds what is known so far."""
        if path not in self._options:
            options = self._options[path] = {}
            data, folder = self._read(path), os.path.dirname(path)
            for name in strings_at(data, "extends"):
                options |= self._inherited(parent) if (parent := self._parent(folder, name)) else {}
            for *table, key in (option.split(".") for option in INHERITED):
                if key in (given := dict(items_at(data, *table))):
                    options[key] = Option(given[key], folder)
        return self._options[path]

    def _parent(self, folder: str, name: str) -> str | None:
        is_path = name.startswith(".") or os.path.isabs(name)
        for stem in [os.path.join(folder, name)] if is_path else self.locate(folder, name):
            for path in stem, f"{stem}.json", os.path.join(stem, CONFIG_NAMES[0]):
                if path.endswith(".json") and os.path.isfile(path):
                    return os.path.normpath(path)
        return None


def _config(folder: str, options: dict[str, Option]) -> Config:
    def placed(base: str, value: Any) -> list[str]:
        """`${configDir}` is the folder of the file that extends, and not of the one that says it."""
        paths = (text.replace(CONFIG_DIR, folder, text.startswith(CONFIG_DIR)) for text in strings_at(value))
        return [os.path.normpath(os.path.join(base, path)) for path in paths]

    def listed(key: str) -> list[str]:
        return placed(options[key].folder, options[key].value) if key in options else []

    base_url = next(iter(listed("baseUrl")), None)
    paths = options.get("paths", Option(None, folder))
    aliases = Aliases({key: placed(base_url or paths.folder, value) for key, value in items_at(paths.value)})
    included = [*listed("files"), *listed("include")] if options.keys() & {"files", "include"} else [f"{folder}/**"]
    excluded = [_folder_glob(path) for path in listed("exclude") if not _names_files(path)]
    return Config(aliases, base_url, [*map(_folder_glob, included)], excluded)


def _names_files(glob: str) -> bool:
    return "." in os.path.basename(glob)[1:] and not os.path.isdir(glob)


def _folder_glob(glob: str) -> str:
    """To TypeScript a bracket is a plain character."""
    is_file = _names_files(glob) or os.path.basename(glob) == "*"
    folders = os.path.dirname(glob) if is_file else os.path.join(glob.removesuffix("**"), "**")
    return folders.replace(os.sep, "/").replace("[", "[[]")
