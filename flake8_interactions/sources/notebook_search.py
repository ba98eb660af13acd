"""A notebook's sources as plain text, for the prefilter and the search for imports."""

import json
import re

# Only valid escapes, and no closing quote, so that a notebook that is cut short still shows what it mentions.
CHARACTERS = rb'(?:[^"\\]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+'
STRING = re.compile(rb'"(%s)"?' % CHARACTERS)
SOURCE = re.compile(rb'"source"\s*:\s*(\[(?:\s*+"%s"?\s*+,?)*+|"%s"?)' % (CHARACTERS, CHARACTERS))
SOURCE_END = re.compile(rb"\s*+(?:[\]\[{},]|\Z)")


def searchable_sources(data: bytes) -> bytes:
    """Inside a JSON string every quote is escaped, so a plain search finds the keys and skips the saved outputs.

    It takes in the text of Markdown cells too, which only costs a closer look at a notebook.
    """
    sources = [*SOURCE.finditer(data)]
    escaped = rb"\n".join(b"".join(STRING.findall(source[1])) for source in sources)
    text: str = json.loads((b'"%s"' % escaped).decode(errors="replace"), strict=False)
    # A source that breaks off, as at the marks of a merge conflict, must not hide what follows.
    is_broken = any(not SOURCE_END.match(data, source.end()) for source in sources)
    return text.encode(errors="replace") + (data if is_broken else b"")
