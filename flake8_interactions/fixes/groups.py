"""Tokens that must change together, and the one fix that they share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from flake8_interactions.findings import Fix, Reason
from flake8_interactions.fixes.patches import UNKNOWN_SHAPE, Patch, attempt
from flake8_interactions.syntax import ir

Rewrite = Callable[[Patch, list[ir.Node]], None]


class JointFixes:
    """Tokens that are linked to one key, directly or through others, are a group, which a rewrite patches.

    The idiom is the fix where it is safe, and the exact form elsewhere. With `keeps_idiom`, both are then offered.
    """

    def __init__(
        self,
        title: str,
        links: Iterable[tuple[ir.Node, Hashable]],
        idiom: Rewrite,
        exact: Rewrite | None = None,
        *,
        keeps_idiom: bool = False,
    ) -> None:
        self._title, self._idiom, self._exact, self._keeps_idiom = title, idiom, exact, keeps_idiom
        self._groups = _connected(links)
        self._fixes: dict[ir.Node, dict[str, Fix] | Reason] = {}

    def of(self, token: ir.Node) -> Fix | Reason:
        """The part of the group's fix that is in the token's file. Without one, the part that another file needs."""
        group = self._groups[token]
        if group[0] not in self._fixes:
            self._fixes[group[0]] = self._best(group)
        fixes = self._fixes[group[0]]
        if isinstance(fixes, Reason):
            return fixes
        return fixes.get(token.snippet.page.path) or next(iter(fixes.values()), Reason(UNKNOWN_SHAPE))

    def _best(self, group: list[ir.Node]) -> dict[str, Fix] | Reason:
        idiom, rewrite = attempt(self._title, lambda patch: self._idiom(patch, group)), self._exact
        if rewrite is None or not (isinstance(idiom, Reason) or _reasons(idiom)):
            return idiom
        exact = attempt(self._title, lambda patch: rewrite(patch, group))
        if isinstance(idiom, Reason):
            return exact
        if isinstance(exact, Reason) or (_reasons(exact) and (self._keeps_idiom or _reasons(exact) == _reasons(idiom))):
            return idiom
        offered = idiom if self._keeps_idiom else {}
        return {path: fix._replace(idiom=offered.get(path)) for path, fix in exact.items()}


def _reasons(fixes: dict[str, Fix]) -> set[Reason]:
    return {fix.reason for fix in fixes.values() if fix.reason}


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
