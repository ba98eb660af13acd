"""Tokens that must change together, and the one fix that they share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from flake8_interactions.findings import Fix
from flake8_interactions.fixes.patches import Patch, attempt
from flake8_interactions.syntax import ir


class JointFixes:
    """Tokens that are linked to one key, directly or through others, are a group. `rewrite` patches a group."""

    def __init__(
        self, title: str, links: Iterable[tuple[ir.Node, Hashable]], rewrite: Callable[[Patch, list[ir.Node]], None]
    ) -> None:
        self._title, self._rewrite = title, rewrite
        self._groups = _connected(links)
        self._fixes: dict[ir.Node, dict[str, Fix]] = {}

    def of(self, token: ir.Node) -> Fix | None:
        """The part of the group's fix that is in the token's file."""
        group = self._groups[token]
        if group[0] not in self._fixes:
            self._fixes[group[0]] = attempt(self._title, lambda patch: self._rewrite(patch, group))
        return self._fixes[group[0]].get(token.snippet.page.path)


def _connected(links: Iterable[tuple[ir.Node, Hashable]]) -> dict[ir.Node, list[ir.Node]]:
    keys_of: defaultdict[ir.Node, list[Hashable]] = defaultdict(list)
    members_of: defaultdict[Hashable, list[ir.Node]] = defaultdict(list)
    for member, key in links:
        keys_of[member].append(key)
        members_of[key].append(member)
    groups: dict[ir.Node, list[ir.Node]] = {}
    for start in keys_of:
        if start not in groups:
            group = groups[start] = [start]
            for member in group:
                for other in (other for key in keys_of[member] for other in members_of.pop(key, ())):
                    if other not in groups:
                        groups[other] = group
                        group.append(other)
    return groups
