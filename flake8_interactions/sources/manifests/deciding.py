"""Which of a package's statements about the SDK its package manager heeds."""

from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.sources.manifests.node import catalog_named
from flake8_interactions.sources.manifests.ranges import overlap
from flake8_interactions.sources.manifests.requirements import Requirement, Role


class Circumstances(NamedTuple):
    package: str | None  # Its own name.
    tools: frozenset[str]  # The package managers that it is seen to use.
    imported: frozenset[str]  # The packages that its code imports.


class Decision(NamedTuple):
    name: str  # Under which the code gets the SDK.
    heeded: list[Requirement]


def decide(own: list[Requirement], top: list[Requirement], circumstances: Circumstances) -> Decision:
    """`top` are the statements of its workspace, or its own again: only there do overrides and catalogs count."""
    declared = _with_role(own, Role.DEPENDENCY) or _with_role(top, Role.DEPENDENCY)
    names = [found.name for found in declared] or [schema.NODE_PACKAGE]
    name = min(names, key=lambda name: (name not in circumstances.imported, name != schema.NODE_PACKAGE))
    declared = [found for found in declared if found.name == name]
    catalogs = [found for found in _with_role(top, Role.CATALOG) if found.name == name]
    asked = _with_catalogs(declared, catalogs)
    overrides = [o for o in _with_role(top, Role.OVERRIDE) if o.name == name and _applies(o, asked, circumstances)]
    # Another package manager's manifest may lie in the same folder.
    asked = [found for found in asked if not any(_share_tool(override, found.tools) for override in overrides)]
    return Decision(name, [*asked, *_with_catalogs(overrides, catalogs), *_with_role(top, Role.CONSTRAINT)])


def _with_role(requirements: list[Requirement], role: Role) -> list[Requirement]:
    return [found for found in requirements if found.role is role]


def _with_catalogs(requirements: list[Requirement], catalogs: list[Requirement]) -> list[Requirement]:
    named = {catalog_named(found.range) for found in requirements}
    return [*requirements, *(entry for entry in catalogs if entry.selector in named)]


def _applies(override: Requirement, asked: list[Requirement], circumstances: Circumstances) -> bool:
    is_selected = not override.selector or any(overlap(override.selector, found.range) for found in asked)
    return (
        is_selected and override.parent in (None, circumstances.package) and _share_tool(override, circumstances.tools)
    )


def _share_tool(override: Requirement, tools: frozenset[str] | tuple[str, ...]) -> bool:
    """With no sign of a tool, it may be any."""
    return not tools or any(tool in tools for tool in override.tools)
