"""Where the values of a JSON text stand. Those that are not asked for are stepped over, and never decoded.

`json.loads` gives no positions, and would build a notebook's saved outputs in memory at several times their size.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

# The first form fits most strings, and runs several times as fast as the second.
STRING = rb'"(?:[^"]*+(?<!\\)"|(?:[^"\\]++|\\.)*+")'
SCALAR = re.compile(rb"%s|[\w.+-]++" % STRING)
TO_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|%s)*+' % STRING)
KEY = re.compile(rb"(%s)\s*:\s*" % STRING)
SPACE = re.compile(rb"\s*")
CLOSERS = {b"{": b"}", b"[": b"]"}
# The ends of containers this far down are remembered, so that going into them does not scan the text again.
REMEMBERED_DEPTH = 3


class Span(NamedTuple):
    data: bytes
    start: int
    end: int
    known_ends: dict[int, int]  # By their starts. The spans of one text share it.

    @property
    def text(self) -> str:
        return self.data[self.start : self.end].decode(errors="surrogateescape")

    def at(self, start: int, end: int) -> "Span":
        return self._replace(start=start, end=end)

    def value(self) -> Any:
        return json.loads(self.text)

    def members(self) -> dict[str, "Span"]:
        """Of an object. Like `elements`, it raises ValueError where the text is something else."""
        return dict(self._children(b"{"))

    def elements(self) -> list["Span"]:
        return [span for _, span in self._children(b"[")]

    def _children(self, opener: bytes) -> Iterator[tuple[str, "Span"]]:
        data = self.data
        position = _after(opener, data, self.start)
        while not data.startswith(CLOSERS[opener], position):
            name = ""
            if opener == b"{":
                if not (key := KEY.match(data, position)):
                    raise _error(data, position)
                name, position = self.at(*key.span(1)).value(), key.end()
            end = self.known_ends.get(position) or _end_of_value(data, position, self.known_ends)
            yield name, self.at(position, end)
            position = _end_of(SPACE, data, end)
            if not data.startswith(CLOSERS[opener], position):
                position = _after(b",", data, position)


def _after(mark: bytes, data: bytes, position: int) -> int:
    position = _end_of(SPACE, data, position)
    if not data.startswith(mark, position):
        raise _error(data, position)
    return _end_of(SPACE, data, position + 1)


def _end_of_value(data: bytes, position: int, known_ends: dict[int, int]) -> int:
    if data[position : position + 1] not in CLOSERS:
        return _end_of(SCALAR, data, position)
    depth, starts = 0, {}
    while (bracket := data[position : position + 1]) not in (b"", b'"'):
        depth += 1 if bracket in CLOSERS else -1
        if bracket in CLOSERS and depth <= REMEMBERED_DEPTH:
            starts[depth] = position
        elif bracket not in CLOSERS and depth < REMEMBERED_DEPTH:
            known_ends[starts[depth + 1]] = position + 1
        if not depth:
            return position + 1
        position = _end_of(TO_BRACKET, data, position + 1)
    raise _error(data, len(data))


def _end_of(pattern: re.Pattern[bytes], data: bytes, position: int) -> int:
    if match := pattern.match(data, position):
        return match.end()
    raise _error(data, position)


def _error(data: bytes, position: int) -> ValueError:
    return ValueError("the JSON ends too early" if position >= len(data) else "a value is not of the expected kind")
