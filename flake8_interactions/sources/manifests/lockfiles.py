"""The version of the SDK that a lockfile gives to one package.

Lockfiles run to megabytes, and the parsers of TOML and YAML are slow, so those get only the entries that name the SDK.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.languages import PYTHON
from flake8_interactions.sources.manifest_names import Format
from flake8_interactions.sources.manifests.ranges import Dialect, overlap
from flake8_interactions.sources.manifests.requirements import (
    NAME,
    TAGGED,
    Force,
    Member,
    Requirement,
    offset_of,
    tagged,
    untagged,
)
from flake8_interactions.sources.manifests.tables import LOCATOR, Entry, entry_of, sdk_entries, version_of
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.parsers import (
    EVERY,
    items_at,
    parse_jsonc,
    parse_toml,
    parse_yaml,
    strings_at,
    values_at,
)

TOML_PACKAGE = re.compile(r"(?<![^\r\n])\[\[packages?\]\](?:[^\r\n]++|[\r\n]++(?!\[))*+")
TOML_NAME = re.compile(rf"""[\r\n]name\s*=\s*["']{NAME.pattern}""")
NPM_KEY = re.compile(r"(?:(.*)/)?node_modules/(.*)")
# An entry at the first or the second level of a YAML file, with all that is indented below it.
YAML_ENTRY = re.compile(r"[^\r\n]*+(?:[\r\n]++(?: {3}|  :)[^\r\n]*+)*+[\r\n]*+")
PNPM_KEY = re.compile(rf"/?{TAGGED.pattern}[@/](\d.*)")
# Yarn 1 writes `version "1.0.0"` in a format of its own, and later ones `version: 1.0.0`.
YARN_ENTRY = re.compile(
    rf"(?<![^\r\n])(?=[^\s#])(?P<descriptors>[^\r\n]*?{schema.NODE_PACKAGE}@[^\r\n]*+)"
    r"(?P<fields>(?:[\r\n]++ [^\r\n]*+)*+)"
)
YARN_DESCRIPTOR = re.compile(rf'(?:([^\s",]+?)@npm:)?({schema.NODE_PACKAGE})@(?:npm:)?([^",]*)')
YARN_VERSION = re.compile(r'[\r\n]  version:? "?([^\s"]+)')
# Where several tools write one format: what one of them leaves in the file, and its command.
COMMANDS = {
    (Format.YARN_LOCK, r"__metadata:"): "yarn up --recursive {}",
    (Format.PYLOCK, r"created-by\s*=\s*.uv\b"): "uv lock --upgrade-package {} && uv export -o pylock.toml",
    (Format.PYLOCK, r"created-by\s*=\s*.pdm\b"): "pdm update {}",
}


class Locked(NamedTuple):
    start: int
    version: str


def read_lockfile(page: Page, format: Format, member: Member) -> Iterator[Requirement]:
    special = (command for (kind, mark), command in COMMANDS.items() if kind is format and re.search(mark, page.text))
    package = schema.PYTHON_PACKAGE if format.value.language is PYTHON else member.name
    command = next(special, format.value.command or "").format(package)
    for start, version in LOCKFILES[format](page.text, member):
        yield Requirement(page, start, version, Dialect.LOCKED, Force.ALTERNATIVE, command=command)


def _named(entries: Iterable[Entry | None], member: Member) -> list[Locked]:
    return [Locked(entry.start, entry.range) for entry in entries if entry and entry.name == member.name]


def _serving(entries: list[tuple[Locked, str]], member: Member) -> list[Locked]:
    """Each with a range that it serves. If none is the member's, the file is stale, and any may be in use."""
    wanted = [locked for locked, served in entries if served in member.ranges]
    # Deno respells a range.
    wanted = wanted or [locked for locked, served in entries if any(overlap(served, own) for own in member.ranges)]
    return wanted or [locked for locked, _ in entries]


def _toml_lock(text: str, member: Member) -> Iterator[Locked]:
    """A file that is not laid out as the tools do it is parsed whole."""
    tables = [table.span() for table in TOML_PACKAGE.finditer(text) if TOML_NAME.search(table[0])]
    for span in tables or [(0, len(text))]:
        try:
            data = parse_toml(tagged(text, *span))
        except ValueError as error:  # Its line numbers count from the table.
            raise ValueError(f"the entry of {schema.PYTHON_PACKAGE} is not valid TOML") from error
        for package in (*values_at(data, "package"), *values_at(data, "packages")):
            if (start := offset_of(next(values_at(package, "name"), None))) is not None:
                yield Locked(start, version_of(package))


def _pipfile_lock(text: str, member: Member) -> list[Locked]:
    return [Locked(entry.start, entry.range.lstrip("=")) for entry in sdk_entries(json.loads(tagged(text)), EVERY)]


def _npm_lock(text: str, member: Member) -> list[Locked]:
    """The copy that Node finds from the member's folder. Version 1 of the format has no `packages`."""
    data = json.loads(tagged(text))
    copies = {
        match[1] or "": entry_of(match[2], "@".join([*strings_at(package, "name"), version_of(package)]))
        for key, package in items_at(data, "packages")
        if (match := NPM_KEY.fullmatch(key)) and untagged(match[2]) == member.name
    }
    folder = member.folder
    while folder and folder not in copies:
        folder = posixpath.dirname(folder)
    return _named([copies[folder]] if folder in copies else sdk_entries(data, "dependencies"), member)


def _pnpm_lock(text: str, member: Member) -> list[Locked]:
    """Before version 9 of the format, a project without a workspace has its dependencies at the top."""
    entries = (entry for entry in YAML_ENTRY.finditer(text) if entry[0][:1] != " " or schema.NODE_PACKAGE in entry[0])
    documents = parse_yaml("".join(tagged(text, *entry.span()) for entry in entries))
    for importer in ("importers", member.folder), ("importers", "."), ():
        tables = ("dependencies", "devDependencies", "optionalDependencies")
        listed = (entry for data in documents for table in tables for entry in sdk_entries(data, *importer, table))
        if found := _named(listed, member):
            return found
    keys = (key for data in documents for key, _ in items_at(data, "packages"))
    return [Locked(int(match[1]), match[2]) for key in keys if (match := PNPM_KEY.fullmatch(key))]


def _yarn_lock(text: str, member: Member) -> list[Locked]:
    entries = []
    for entry in YARN_ENTRY.finditer(text):
        if not (version := YARN_VERSION.search(entry["fields"])):
            raise ValueError(f"the entry of {schema.NODE_PACKAGE} has no version")
        for descriptor in YARN_DESCRIPTOR.finditer(text, *entry.span("descriptors")):
            if (descriptor[1] or descriptor[2]) == member.name:
                entries.append((Locked(descriptor.start(2), version[1]), descriptor[3]))
    return _serving(entries, member)


def _bun_lock(text: str, member: Member) -> list[Locked]:
    """A copy that is not hoisted has its owner's name in front of its own."""
    data = parse_jsonc(tagged(text))
    packages = {untagged(key): (key, value) for key, value in items_at(data, "packages")}
    for owner in *(f"{name}/" for name in strings_at(data, "workspaces", member.folder, "name")), "":
        if owner + member.name in packages:
            key, value = packages[owner + member.name]
            return _named((entry_of(key.removeprefix(owner), first) for first in strings_at(value)[:1]), member)
    return []


def _deno_lock(text: str, member: Member) -> list[Locked]:
    """Version 3 of the format has its specifiers under `packages`, and the package's name before each version."""
    data = json.loads(tagged(text))
    entries = [
        (Locked(int(asked[1]), re.sub(rf"^npm:{TAGGED.pattern}@", "", version_of(value))), asked["range"])
        for key, value in (*items_at(data, "specifiers"), *items_at(data, "packages", "specifiers"))
        if (asked := LOCATOR.fullmatch(key))
    ]
    return _serving(entries, member)


LOCKFILES: dict[Format, Callable[[str, Member], Iterable[Locked]]] = {
    **dict.fromkeys((Format.UV_LOCK, Format.POETRY_LOCK, Format.PDM_LOCK, Format.PYLOCK), _toml_lock),
    Format.PIPFILE_LOCK: _pipfile_lock,
    Format.NPM_LOCK: _npm_lock,
    Format.PNPM_LOCK: _pnpm_lock,
    Format.YARN_LOCK: _yarn_lock,
    Format.BUN_LOCK: _bun_lock,
    Format.DENO_LOCK: _deno_lock,
}
