"""Tables from specifiers to paths: tsconfig's `paths`, a package's `exports` and `imports`, and import maps."""

from collections.abc import Iterator
from typing import NamedTuple


class Aliases(NamedTuple):
    """A pattern has at most one star, and what that matches takes the place of the stars in its targets."""

    targets: dict[str, list[str]]

    def expand(self, specifier: str) -> list[str]:
        """In all of these tools an exact key decides, or else the pattern with the longest prefix."""
        if specifier in self.targets:
            return self.targets[specifier]
        begun = [pattern for pattern in self.targets if specifier.startswith(pattern.partition("*")[0])]
        for pattern in sorted(begun, key=lambda pattern: (-pattern.find("*"), -len(pattern))):
            prefix, star, suffix = pattern.partition("*")
            if star and specifier[len(prefix) :].endswith(suffix):
                middle = specifier[len(prefix) : len(specifier) - len(suffix)]
                return [target.replace("*", middle) for target in self.targets[pattern]]
        return []

    def names_within(self, folder: str) -> Iterator[str]:
        """How the specifiers begin that can lead to a file in this folder without spelling the file's name."""
        for pattern, targets in self.targets.items():
            for target in targets:
                before, star, after = target.partition("*")
                is_renamed = not star or "/" in after.replace("\\", "/")
                if is_renamed and (before.startswith(folder) or (star and folder.startswith(before))):
                    yield pattern.partition("*")[0]
