"""Bytes to text, and back to the same bytes."""

import codecs
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language

BYTE_ORDER_MARK = "\ufeff"
# Plain "utf-16" would read both, but write in the machine's own byte order.
UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Decoded(NamedTuple):
    text: str
    mark: str  # The byte order mark, if any. It is no part of the text.
    encoding: str | None  # None for an editor's buffer, which was never bytes.
    errors: str

    def encode(self, text: str) -> bytes | str:
        """Text in the form that this one came in."""
        return (self.mark + text).encode(self.encoding, self.errors) if self.encoding else self.mark + text


def decode(content: bytes | str, *, language: Language = JAVASCRIPT) -> Decoded:
    """Python names its encoding, and is refused where Python refuses it. Other tools let stray bytes pass."""
    encoding, errors = None, "strict" if language is PYTHON else "surrogateescape"
    if isinstance(content, bytes):
        try:
            encoding = UTF16.get(content[:2]) or (_declared_encoding(content) if language is PYTHON else "utf-8")
            content = content.decode(encoding, errors)
        except (SyntaxError, ValueError, LookupError) as error:
            raise UncheckableError(f"it cannot be decoded ({error})") from error
    mark = BYTE_ORDER_MARK * content.startswith(BYTE_ORDER_MARK)
    return Decoded(content.removeprefix(mark), mark, encoding, errors)


def _declared_encoding(data: bytes) -> str:
    head = b"".join(data.split(b"\n", 2)[:2])
    if head.isascii() and b"coding" not in head:  # Neither a byte order mark nor a declaration.
        return "utf-8"
    import tokenize

    return tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)[0]


def searchable(data: bytes) -> bytes:
    """The bytes in a form where an ASCII word can be found by a substring test."""
    return data.decode("utf-16", "replace").encode() if data[:2] in UTF16 else data
