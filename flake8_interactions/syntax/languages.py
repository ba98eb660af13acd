"""What differs between Python and JavaScript once the syntax is lowered. TypeScript is JavaScript here."""

import re
from typing import NamedTuple

from flake8_interactions.sources.pages import Grammar, Snippet


class Language(NamedTuple):
    constructor: str
    remarks: str  # A pattern for a comment, or in its one group for a string, which may look like one inside.
    # `import a.b` names a module by a dotted path, and `from a import b` may name one too.
    has_packages: bool
    # A request is the call's keyword arguments, not its first argument.
    has_keywords: bool
    # A dict's keys are not its attributes, and a loop over it gives the keys.
    has_dicts: bool
    # Reading a field that is not there raises, where JavaScript gives `undefined`.
    has_strict_reads: bool
    # An inner function must say `global` or `nonlocal` to assign an outer variable.
    declares_outer_names: bool
    # Types are ordinary values: an alias is an assignment, and a string is a forward reference.
    has_runtime_types: bool

    def code_in(self, text: str) -> str:
        """Without its comments and docstrings, as far as that can be told before it is parsed."""
        return "".join(filter(None, re.split(self.remarks, text)))


QUOTED = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
TRIPLE_QUOTED = r"""(?:"{3}.*?"{3}|'{3}.*?'{3})"""
PYTHON_REMARKS = rf"""(?s)\#[^\n]*|\n[ \t]*r?{TRIPLE_QUOTED}(?=[ \t]*\r?\n)|({TRIPLE_QUOTED}|{QUOTED})"""
SCRIPT_REMARKS = rf"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|(\\.|`[^`]*`|{QUOTED})"
PYTHON = Language("__init__", PYTHON_REMARKS, True, True, True, True, True, True)
JAVASCRIPT = Language("constructor", SCRIPT_REMARKS, False, False, False, False, False, False)


def language_of(snippet: Snippet) -> Language:
    return PYTHON if snippet.language is Grammar.PYTHON else JAVASCRIPT
