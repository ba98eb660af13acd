"""The import aliases of a tsconfig.json: `paths` and `baseUrl`."""

import os
import re
from typing import Any, NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.decoding import decode
from flake8_interactions.sources.reading import read_file

# The file is JSON with comments and trailing commas. Strings are matched so that they stay as they are.
STRING = r'("(?:[^"\\]|\\.)*")'
COMMENT = STRING + r"|//[^\n]*|/\*(?s:.*?)\*/"
TRAILING_COMMA = STRING + r"|,(?=\s*[}\]])"
MAX_EXTENDS = 8


class Aliases(NamedTuple):
    paths: dict[str, list[str]]
    paths_folder: str
    base_url: str | None

    def expand(self, specifier: str) -> list[str]:
        """The paths that a specifier may stand for, by the longest matching prefix first."""
        base = self.base_url or self.paths_folder
        found = []
        for pattern in sorted(self.paths, key=lambda pattern: -len(pattern.partition("*")[0])):
            prefix, star, suffix = pattern.partition("*")
            if specifier == pattern or (star and specifier.startswith(prefix) and specifier.endswith(suffix)):
                middle = specifier[len(prefix) : len(specifier) - len(suffix)]
                found += [os.path.join(base, target.replace("*", middle)) for target in self.paths[pattern]]
        return [*found, os.path.join(base, specifier)] if self.base_url else found


def read_aliases(path: str, depth: int = 0) -> Aliases:
    """A file that cannot be read has no aliases: the compiler reports it, and we only follow fewer imports."""
    folder = os.path.dirname(path)
    aliases = Aliases({}, folder, None)
    try:
        config = _parse(decode(read_file(path)).text)
        parents = config.get("extends", [])
        # Vite's templates keep the options in a referenced project.
        others = [
            *([parents] if isinstance(parents, str) else parents),
            *(r["path"] for r in config.get("references", [])),
        ]
        for other in others if depth < MAX_EXTENDS else ():
            inherited = read_aliases(os.path.join(folder, other.removesuffix(".json") + ".json"), depth + 1)
            aliases = inherited if inherited.paths or inherited.base_url else aliases
        options = config.get("compilerOptions", {})
        if "paths" in options:
            paths = {pattern: [str(target) for target in targets] for pattern, targets in options["paths"].items()}
            aliases = aliases._replace(paths=paths, paths_folder=folder)
        if "baseUrl" in options:
            aliases = aliases._replace(base_url=os.path.join(folder, options["baseUrl"]))
    except (UncheckableError, ValueError, TypeError, AttributeError, KeyError):
        pass
    return aliases


def _parse(text: str) -> Any:
    import json

    return json.loads(re.sub(TRAILING_COMMA, r"\1", re.sub(COMMENT, r"\1", text)))
