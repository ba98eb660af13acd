"""Bytes to text, and back to the same bytes."""

import codecs
import json
import tokenize
from typing import NamedTuple

from flake8_interactions.findings import UncheckableError

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Decoded(NamedTuple):
    text: str
    encoding: str
    errors: str

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding, self.errors)


def decode(data: bytes, *, python: bool = False) -> Decoded:
    """Python names its encoding, and is refused where Python refuses it. Other tools let stray bytes pass."""
    try:
        if python and not data.startswith(UTF16_MARKS):
            encoding, errors = tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)[0], "strict"
        else:
            encoding, errors = json.detect_encoding(data), "surrogateescape"
        return Decoded(data.decode(encoding, errors), encoding, errors)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UncheckableError(f"it cannot be decoded ({error})") from error


def searchable(data: bytes) -> bytes:
    """The bytes in a form where an ASCII word can be found by a substring test."""
    return data.decode("utf-16", "replace").encode() if data.startswith(UTF16_MARKS) else data
