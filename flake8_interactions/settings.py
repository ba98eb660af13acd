"""What the user has chosen, in a settings file or with flags."""

import os
import re
from fnmatch import fnmatch
from functools import cache
from typing import Any, NamedTuple

from flake8_interactions.findings import Applicability, Fix, Rule, UncheckableError, UsageError
from flake8_interactions.rules import all_rules
from flake8_interactions.sources.decoding import decode
from flake8_interactions.sources.paths import relative
from flake8_interactions.sources.reading import read_file

TOOL = "flake8-interactions"
OWN_FILE = f".{TOOL}.toml"
PREFIX = "GIA"
# Most pyproject.toml files have no such table, and are not worth parsing.
SECTION = rf"""tool\s*\.\s*["']?{TOOL}|{TOOL}["']?\s*[.=]\s*[\w{{]"""


class Exclusion(NamedTuple):
    """A glob for a name anywhere, or for a path from `base`."""

    base: str
    glob: str

    def matches(self, path: str) -> bool:
        glob = self.glob.replace(os.sep, "/").removeprefix("./").rstrip("/")
        if os.path.isabs(glob):
            return any(fnmatch(path.replace(os.sep, "/"), one) for one in (glob, f"{glob}/*"))
        parts = relative(path, self.base).split("/")
        prefixes = ("/".join(parts[: count + 1]) for count in range(len(parts)))
        # The way up to a folder outside the base is no hidden name, for `.*` to match.
        names = (name for name in (*parts, *prefixes) if glob.startswith("..") or name.split("/")[0].strip("."))
        globs = {glob, glob.removeprefix("**/")}
        return any(fnmatch(candidate, one) for candidate in names for one in globs)


class Settings(NamedTuple):
    select: tuple[str, ...] = (PREFIX,)
    ignore: tuple[str, ...] = ()
    strict: bool = False
    docs: bool = False
    unsafe_fixes: bool = False
    exclude: tuple[Exclusion, ...] = ()
    force_exclude: bool = False

    def enables(self, rule: Rule) -> bool:
        """The longest matching prefix decides, as in flake8. A strict rule is also on where it is selected as such."""
        selected, ignored = (
            max((len(p) for p in prefixes if rule.code.startswith(p)), default=0)
            for prefixes in (self.select, self.ignore)
        )
        return selected > ignored and (self.strict or not rule.strict or selected > len(PREFIX))

    def applies(self, fix: Fix | None) -> bool:
        """Whether `--fix` does."""
        return fix is not None and (fix.applicability is Applicability.SAFE or self.unsafe_fixes)

    def excludes(self, path: str) -> bool:
        return any(exclusion.matches(path) for exclusion in self.exclude)


class Configuration:
    """Each file gets the settings of the nearest folder that has any, and the flags on top of them."""

    def __init__(self, **flags: Any) -> None:
        self.flags = flags
        self.of_folder = cache(self._of_folder)

    def of_file(self, path: str) -> Settings:
        return self.of_folder(os.path.dirname(path))

    def _of_folder(self, folder: str) -> Settings:
        settings = _read(folder)
        if settings is None and folder != os.path.dirname(folder):
            return self.of_folder(os.path.dirname(folder))
        settings = settings or Settings()
        if "select" in self.flags:
            settings = settings._replace(ignore=())
        added = {key: getattr(settings, key) + self.flags[key] for key in ("ignore", "exclude") if key in self.flags}
        return settings._replace(**self.flags | added)


def codes(listed: str | list[str], where: str) -> tuple[str, ...]:
    words = listed.replace(",", " ").split() if isinstance(listed, str) else listed
    if not words and where.endswith("select"):
        raise UsageError(f"{where} names no code, so nothing would be reported")
    for word in words:
        if not word or not any(code.startswith(word.upper()) for code in all_rules()):
            raise UsageError(f"{where}: no rule's code starts with {word!r}")
    return tuple(word.upper() for word in words)


def _read(folder: str) -> Settings | None:
    for name in "pyproject.toml", OWN_FILE:
        path = os.path.join(folder, name)
        table = _table(path, name == OWN_FILE) if os.path.isfile(path) else None
        if table is not None:
            return Settings(**{key.replace("-", "_"): _value(path, key, value) for key, value in table.items()})
    return None


def _table(path: str, is_own_file: bool) -> dict[str, Any] | None:
    try:
        text = decode(read_file(path)).text
    except UncheckableError as error:
        raise UsageError(f"{path}: {error}") from error
    if not is_own_file and not re.search(SECTION, text):
        return None
    import tomllib

    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    tools = document.get("tool")
    table = tools[TOOL] if isinstance(tools, dict) and TOOL in tools else document if is_own_file else None
    if not isinstance(table, dict | None):
        raise UsageError(f"{path}: tool.{TOOL} must be a table")
    return table


def _value(path: str, key: str, value: object) -> Any:
    known = [field.replace("_", "-") for field in Settings._fields]
    if key not in known:
        raise UsageError(f"{path}: unknown setting {key!r}; the settings are {', '.join(known)}")
    if isinstance(Settings._field_defaults[key.replace("-", "_")], bool):
        if not isinstance(value, bool):
            raise UsageError(f"{path}: {key} must be true or false")
        return value
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise UsageError(f"{path}: {key} must be a list of strings")
    if key == "exclude":
        return tuple(Exclusion(os.path.dirname(path), glob) for glob in value)
    return codes(value, f"{path}: {key}")
