"""The other ways in which JavaScript imports the SDK: by an `npm:` specifier, by a CDN's URL, or under an alias."""

import re
from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.sources.pages import Grammar, Snippet

# Comments and other strings are matched so that nothing is found in them.
IMPORTED = (
    r"""(?<![\w$.])(?:from|import|require)\s*+\(?\s*+["'](?P<specifier>[^"'\r\n]++)["']"""
    r"""|//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\r\n]|\\.)*+"?|'(?:[^'\\\r\n]|\\.)*+'?|`(?s:[^`\\]|\\.)*+`?"""
)


def locator(name: str) -> str:
    """A pattern for `npm:name@1/web` and `https://esm.sh/name@1?bundle`, and for a lockfile's `name@1`."""
    return rf"(?:npm:/?|/|https?://[^?#\s]*?[/:*])?{name}(?:@(?P<range>[^/?#]*+))?(?:[/?#].*+)?"


SDK = locator(schema.NODE_PACKAGE)
LOCATED = rf"{schema.NODE_PACKAGE}(?<=[/:*]{schema.NODE_PACKAGE})"


def package_of(specifier: str) -> str:
    return "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])


def imported(snippet: Snippet) -> Iterator[tuple[int, str]]:
    """Each specifier, after its offset in the code."""
    for match in re.finditer(IMPORTED, snippet.code) if snippet.language is not Grammar.PYTHON else ():
        if match["specifier"]:
            yield match.start("specifier"), match["specifier"]


def _is_located(specifier: str) -> bool:
    return ":" in specifier and re.fullmatch(SDK, specifier) is not None


def with_plain_specifiers(snippet: Snippet, aliases: set[str]) -> Snippet:
    """The code as if it imported the SDK by its own name, so that nothing further on needs to know the others."""
    if not aliases - {schema.NODE_PACKAGE} and not re.search(LOCATED, snippet.code):
        return snippet
    for start, specifier in reversed([*imported(snippet)]):
        package = package_of(specifier)
        if package != schema.NODE_PACKAGE and (package in aliases or _is_located(specifier)):
            snippet = snippet.respelled(start, start + len(specifier), schema.NODE_PACKAGE)
    return snippet
