"""What strings say about a URL. The host and the path often stand in different constants."""

import re
from functools import lru_cache

from flake8_interactions import schema
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.values import Literal, Mark, Text, Value, text

PATTERNS = {
    Mark.GEMINI_HOST: re.escape(schema.GEMINI_HOST),
    Mark.VERTEX_HOST: r"aiplatform\.(?:[\w.]+\.)?googleapis\.com",
    Mark.VERSION: r"\bv1(?:beta|alpha)\d?\b",
    Mark.PATH: r"(?:^|/)interactions(?:$|[/?:{%])",
    Mark.BELOW_PATH: r"(?:^|/)interactions/",
    Mark.OWN_ROUTE: r"/api\b",
    Mark.STREAM: r"stream=[tT]rue|alt=sse",
    Mark.OTHER_HOST: r"://(?!generativelanguage|[\w-]*aiplatform|localhost|127\.)[\w-]+\.\w",
}


@lru_cache(4096)
def marks_of(string: str) -> Mark:
    if " " in string or "\n" in string:
        return Mark.PROSE
    if string.isidentifier() and string != "interactions" and not string.startswith("v1"):
        return Mark.NONE
    marks = Mark.NONE
    for mark, pattern in PATTERNS.items():
        if re.search(pattern, string):
            marks |= mark
    return marks


def marks_in(value: Value) -> Mark:
    marks = Mark.NONE
    for atom in value:
        if isinstance(atom, (Literal, Text)) and atom.marks is not Mark.NONE and atom.marks is not Mark.PROSE:
            marks |= atom.marks
    return marks


def joined(frame: Frame, parts: list[Value]) -> Value:
    """The string made of these parts. With the path in it, the parts that we have not traced may hold the host."""
    if any(len(part) == 1 and isinstance(part[0], (Literal, Text)) and part[0].marks is Mark.PROSE for part in parts):
        return text(Mark.PROSE)
    marks = marks_in(tuple(atom for part in parts for atom in part))
    if marks is not Mark.NONE and Mark.PATH in marks and not marks & (Mark.GEMINI_HOST | Mark.VERTEX_HOST):
        for part in parts:
            if Mark.PATH in marks_in(part):
                break
            for atom in part:
                frame.analysis.trace(atom)
    return text(marks)
