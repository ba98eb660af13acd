"""Which tokens must change together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def connected(links: Iterable[tuple[T, Hashable]]) -> dict[T, list[T]]:
    """For each member, all that share a key with it, directly or through others."""
    keys_of: defaultdict[T, list[Hashable]] = defaultdict(list)
    members_of: defaultdict[Hashable, list[T]] = defaultdict(list)
    for member, key in links:
        keys_of[member].append(key)
        members_of[key].append(member)
    groups: dict[T, list[T]] = {}
    for start in keys_of:
        if start not in groups:
            group = groups[start] = [start]
            for member in group:
                for other in (other for key in keys_of[member] for other in members_of.pop(key, ())):
                    if other not in groups:
                        groups[other] = group
                        group.append(other)
    return groups
