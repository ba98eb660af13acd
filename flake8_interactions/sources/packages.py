"""What a folder's package.json, deno.json and import map say about imports: of its files, and in them."""

import os
import re
from collections.abc import Container
from typing import Any, NamedTuple

from flake8_interactions.sources.aliases import Aliases
from flake8_interactions.sources.includes import with_included
from flake8_interactions.sources.parsers import items_at, json_object, read_text, strings_at
from flake8_interactions.sources.specifiers import SDK, package_of

NODE_FILE = "package.json"
PACKAGE_FILES = (NODE_FILE, "deno.json", "deno.jsonc", "import_map.json")
DEPENDENCY_TABLES = ("dependencies", "optionalDependencies", "peerDependencies", "devDependencies")
BUILT = r"^(?:\./)?(?:dist|build|lib|out)(?:/(?:esm|cjs|es))?(?:/src)?/(?=.*\.[cm]?js$)"


class Package(NamedTuple):
    folder: str
    name: str | None
    exports: Aliases  # From a subpath, such as "." or "./client", to files within the folder.
    imports: Aliases  # Node's `#name`s, and an import map's names.
    scopes: dict[str, Aliases]  # What an import map says about the files in some folders.
    sdk_names: frozenset[str]

    def candidates(self, subpath: str) -> list[str]:
        """Sources come first: a fix belongs there, and what is built from them is often not in the tree."""
        exported = self.exports.expand(f".{subpath}")
        paths = [*(re.sub(BUILT, "src/", path) for path in exported), f"src{subpath}", *exported, f".{subpath}"]
        return [os.path.join(self.folder, path) for path in paths]

    def mapped(self, folder: str, specifier: str) -> list[str]:
        """The narrowest scope comes first."""
        scopes = [self.scopes[s] for s in sorted(self.scopes, reverse=True) if os.path.join(folder, "").startswith(s)]
        return next(filter(None, (aliases.expand(specifier) for aliases in (*scopes, self.imports))), [])


def read_package(folder: str, entries: Container[str]) -> Package | None:
    paths = [os.path.join(folder, name) for name in PACKAGE_FILES if name in entries]
    if not paths:
        return None
    files = {path: json_object(read_text(path)) for path in with_included(paths)}
    settings = {key: value for data in files.values() for key, value in data.items()}
    exports = settings.get("exports") or settings.get("main")
    by_subpath = [(key, value) for key, value in items_at(exports) if key.startswith(".")] or [(".", exports)]
    imports: dict[str, list[str]] = {}
    scopes = {}
    for path, data in files.items():
        base = os.path.dirname(path)
        imports |= _mapping(base, data.get("imports"))
        for scope, table in items_at(data, "scopes"):
            scopes[os.path.join(_placed(base, scope), "")] = Aliases(_mapping(base, table))
    named = (item for data in files.values() for key in (*DEPENDENCY_TABLES, "imports") for item in items_at(data, key))
    return Package(
        folder,
        next(iter(strings_at(settings, "name")), None),
        Aliases({key: _files(value) for key, value in by_subpath}),
        Aliases(imports),
        scopes,
        frozenset(package_of(key) for key, value in named if isinstance(value, str) and re.fullmatch(SDK, value)),
    )


def _mapping(base: str, table: Any) -> dict[str, list[str]]:
    """In an import map, a key that ends in a slash stands for all that is below it."""
    mapping = {}
    for key, value in items_at(table):
        star = "*" * key.endswith("/")
        mapping[key + star] = [_placed(base, path + star) for path in _files(value) if path.startswith(".")]
    return mapping


def _placed(base: str, path: str) -> str:
    return os.path.normpath(os.path.join(base, path))


def _files(target: Any) -> list[str]:
    """A path, a list of them, or a table of them by condition. A declaration file has no code."""
    paths, waiting = [], [target]
    while waiting:
        if isinstance(target := waiting.pop(), dict | list):
            waiting += reversed(target.values() if isinstance(target, dict) else target)
        elif isinstance(target, str) and not re.search(r"\.d\.[cm]?ts$", target):
            paths.append(target)
    return paths
