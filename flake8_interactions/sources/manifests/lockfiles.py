"""The version of the SDK that a lockfile gives to one package.

Lockfiles run to megabytes, and the parsers of TOML and YAML are slow, so those get only the entries that name the SDK.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.manifest_names import Format
from flake8_interactions.sources.manifests.declarations import parse_toml
from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import NAME, TAGGED, Force, Requirement, offset_of, tagged
from flake8_interactions.sources.manifests.tables import EVERY, sdk_entries, values_at, version_of
from flake8_interactions.sources.pages import Page

TOML_PACKAGE = re.compile(r"\[\[package\]\](?:[^\r\n]++|[\r\n]++(?!\[))*+")
TOML_NAME = re.compile(rf"""[\r\n]name\s*=\s*["']{NAME.pattern}""")
NPM_KEY = re.compile(rf"(?:(.*)/)?node_modules/{TAGGED.pattern}")
# An entry at the first or the second level of a YAML file, with all that is indented below it.
YAML_ENTRY = re.compile(r"[^\r\n]*+(?:[\r\n]++(?: {3}|  :)[^\r\n]*+)*+[\r\n]*+")
PNPM_KEY = re.compile(rf"/?{TAGGED.pattern}[@/](\d.*)")
# Yarn 1 writes `version "1.0.0"` in a format of its own, and later ones `version: 1.0.0`.
YARN_ENTRY = re.compile(
    rf'(?<![^\r\n])"?(?P<descriptors>{schema.NODE_PACKAGE}@[^\r\n]*+)(?P<fields>(?:[\r\n]++ [^\r\n]*+)*+)'
)
YARN_VERSION = re.compile(r'[\r\n]  version:? "?([^\s"]+)')
MAX_YAML_NESTING = 100


class Member(NamedTuple):
    """A package that a lockfile serves."""

    folder: str = "."  # From the lockfile's own, with forward slashes.
    ranges: frozenset[str] = frozenset()  # What its package.json asks of the SDK.


class Locked(NamedTuple):
    start: int
    version: str


def read_lockfile(page: Page, format: Format, member: Member) -> Iterator[Requirement]:
    read, command = LOCKFILES[format]
    if format is Format.YARN_LOCK and "__metadata:" in page.text:
        command = "yarn up --recursive"
    command += f" {schema.PYTHON_PACKAGE if format.is_python else schema.NODE_PACKAGE}"
    for start, version in read(page.text, member):
        yield Requirement(page, start, version, Dialect.LOCKED, Force.ALTERNATIVE, command=command)


def parse_yaml(text: str) -> list[Any]:
    """The file's documents. On deep nesting the loader that is written in C crashes, and this one takes minutes."""
    import yaml

    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    if any(depth > MAX_YAML_NESTING for depth in depths):
        raise RecursionError
    try:
        return list(yaml.load_all(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise ValueError(getattr(error, "problem", error)) from error


def _toml_lock(text: str, member: Member) -> Iterator[Locked]:
    for table in TOML_PACKAGE.finditer(text):
        if TOML_NAME.search(table[0]):
            try:
                package = parse_toml(tagged(text, *table.span()))["package"][0]
            except ValueError as error:  # Its line numbers count from the table.
                raise ValueError(f"the entry of {schema.PYTHON_PACKAGE} is not valid TOML") from error
            if (start := offset_of(package.get("name"))) is not None:
                yield Locked(start, version_of(package))


def _pipfile_lock(text: str, member: Member) -> Iterable[Locked]:
    return [Locked(start, pin.lstrip("=")) for start, pin in sdk_entries(json.loads(tagged(text)), EVERY)]


def _npm_lock(text: str, member: Member) -> Iterable[Locked]:
    """The copy that Node finds from the member's folder. Version 1 of the format has no `packages`."""
    data = json.loads(tagged(text))
    copies = {
        match[1] or "": Locked(int(match[2]), version_of(entry))
        for packages in values_at(data, "packages")
        if isinstance(packages, dict)
        for key, entry in packages.items()
        if (match := NPM_KEY.fullmatch(key))
    }
    folder = member.folder
    while folder and folder not in copies:
        folder = posixpath.dirname(folder)
    return [copies[folder]] if folder in copies else map(Locked._make, sdk_entries(data, "dependencies"))


def _pnpm_lock(text: str, member: Member) -> Iterable[Locked]:
    """Before version 9 of the format, a project without a workspace has its dependencies at the top."""
    entries = (entry for entry in YAML_ENTRY.finditer(text) if entry[0][:1] != " " or schema.NODE_PACKAGE in entry[0])
    documents = parse_yaml("".join(tagged(text, *entry.span()) for entry in entries))
    for importer in ("importers", member.folder), ("importers", "."), ():
        tables = ("dependencies", "devDependencies", "optionalDependencies")
        if found := [entry for data in documents for table in tables for entry in sdk_entries(data, *importer, table)]:
            return map(Locked._make, found)
    keys = (key for data in documents for table in values_at(data, "packages") for key in table)
    return [Locked(int(match[1]), match[2]) for key in keys if (match := PNPM_KEY.fullmatch(key))]


def _yarn_lock(text: str, member: Member) -> Iterable[Locked]:
    """An entry lists the ranges that it serves. If none is the member's, the file is stale, and any may be in use."""
    every, wanted = [], []
    for entry in YARN_ENTRY.finditer(text):
        if not (version := YARN_VERSION.search(entry["fields"])):
            raise ValueError(f"the entry of {schema.NODE_PACKAGE} has no version")
        every.append(Locked(entry.start("descriptors"), version[1]))
        if member.ranges.intersection(re.findall(rf'{schema.NODE_PACKAGE}@(?:npm:)?([^",]*)', entry["descriptors"])):
            wanted.append(every[-1])
    return wanted or every


LOCKFILES = {
    Format.UV_LOCK: (_toml_lock, "uv lock --upgrade-package"),
    Format.POETRY_LOCK: (_toml_lock, "poetry update"),
    Format.PDM_LOCK: (_toml_lock, "pdm update"),
    Format.PIPFILE_LOCK: (_pipfile_lock, "pipenv update"),
    Format.NPM_LOCK: (_npm_lock, "npm update"),
    Format.PNPM_LOCK: (_pnpm_lock, "pnpm update --recursive"),
    Format.YARN_LOCK: (_yarn_lock, "yarn upgrade"),
}
