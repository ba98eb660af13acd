"""Constructors for ast-grep's rule objects."""

import re
from collections.abc import Iterable
from typing import Any

Matcher = dict[str, Any]
QUOTE = "[\"'`]"
END = "end"
# The order in which ast-grep tries the keys of one rule object.
KEY_ORDER = ("pattern", "kind", "regex", "nthChild", "all", "any", "not", "matches", "inside", "has")


def _joined(operator: str, matchers: Iterable[Matcher]) -> Matcher:
    """An empty matcher stands for a form that the language lacks, and is left out."""
    parts = [part for matcher in matchers if matcher for part in matcher.get(operator, [matcher])]
    return {operator: parts} if len(parts) > 1 else next(iter(parts), {})


def every(*matchers: Matcher) -> Matcher:
    """They are tried in order, so the cheap ones go first."""
    return _joined("all", matchers)


def either(*matchers: Matcher) -> Matcher:
    return _joined("any", matchers)


def no(*matchers: Matcher) -> Matcher:
    return {"not": either(*matchers)}


def sealed(*matchers: Matcher) -> Matcher:
    """A double negation drops the metavariables and the secondary labels that a match would leave behind."""
    return no(no(every(*matchers)))


def kind(*kinds: str) -> Matcher:
    return {"kind": ", ".join(kinds)}


def text(pattern: str) -> Matcher:
    """Word classes are made ASCII: the Unicode ones are slow to compile, and slow to run on non-ASCII text."""
    return {"regex": pattern.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:]]").replace("(?i)", "(?i-u)")}


def one_of(words: Iterable[str]) -> str:
    escaped = sorted(re.escape(word).replace(r"\-", "-") for word in words)
    return escaped[0] if len(escaped) == 1 else f"(?:{'|'.join(escaped)})"


def word(*words: str) -> Matcher:
    """A name, or a string in any kind of quote."""
    return text(f"^{QUOTE}?{one_of(words)}{QUOTE}?$")


def quoted(*words: str) -> str:
    return f"{QUOTE}{one_of(words)}{QUOTE}"


def same(variable: str) -> Matcher:
    """Binds the metavariable, or if it is bound, matches the same code."""
    return {"pattern": f"${variable}"}


def part(name: str) -> Matcher:
    """Refers to a part of the utility rule that is being defined."""
    return {"matches": name}


def _related(relation: str, matchers: Iterable[Matcher], field: str | None, until: Matcher | str | None) -> Matcher:
    """ast-grep matches `until` without the metavariables that are bound, so it must not mention any."""
    options = {"field": field, "stopBy": until}
    return {relation: {key: value for key, value in options.items() if value} | (every(*matchers) or same("_"))}


def has(*matchers: Matcher, field: str | None = None, until: Matcher | str | None = None) -> Matcher:
    return _related("has", matchers, field, until)


def inside(*matchers: Matcher, field: str | None = None, until: Matcher | str | None = None) -> Matcher:
    return _related("inside", matchers, field, until)


def follows(*matchers: Matcher, until: Matcher | str | None = None) -> Matcher:
    return _related("follows", matchers, None, until)


def precedes(*matchers: Matcher, until: Matcher | str | None = None) -> Matcher:
    return _related("precedes", matchers, None, until)


def nth(position: int) -> Matcher:
    return {"nthChild": position}


def nearest(boundary: Matcher, *matchers: Matcher) -> Matcher:
    """The nearest ancestor that is a `boundary` matches."""
    return inside(boundary, *matchers, until=boundary)


def upward(carried: Matcher, matcher: Matcher) -> Matcher:
    """The node matches, or an ancestor that its value is carried into. A recursive util would overflow the stack."""
    return either(matcher, every(carried, inside(matcher, until=no(carried))))


def downward(carried: Matcher, matcher: Matcher) -> Matcher:
    """The node matches, or a descendant whose value is carried into it."""
    return either(matcher, has(carried, matcher, until=no(carried)))


def compacted(matcher: Matcher) -> Matcher:
    """Writes `all` as one object where that keeps the order. ast-grep loads a shallow rule much faster."""
    result: Matcher = {}
    for key, value in matcher.items():
        if isinstance(value, dict):
            result[key] = compacted(value)
        elif isinstance(value, list):
            parts = [compacted(part) for part in value]
            keys = [name for part in parts for name in part]
            if key == "all" and keys == [name for name in KEY_ORDER if name in keys]:
                result |= {name: inner for part in parts for name, inner in part.items()}
            else:
                result[key] = parts
        else:
            result[key] = value
    return result
