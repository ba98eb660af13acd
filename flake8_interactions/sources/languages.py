"""What differs between Python and JavaScript, which TypeScript counts as, and the names that they go by."""

import re
from typing import NamedTuple

from flake8_interactions.sources.pages import Grammar, Snippet

# In fences, script tags, kernels and cell magics.
NAMES = {
    Grammar.PYTHON: "python python3 py py3 pycon ipython ipython3",
    Grammar.JAVASCRIPT: "javascript js jsx mjs cjs node nodejs ecmascript",
    Grammar.TYPESCRIPT: "typescript ts mts cts",
    Grammar.TSX: "tsx",
}
BY_NAME = {name: language for language, names in NAMES.items() for name in names.split()}


class Language(NamedTuple):
    constructor: str
    strings_and_remarks: str  # A pattern. Either may have what looks like the other inside it.
    remark_openers: tuple[str, ...]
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
        parts = re.split(self.strings_and_remarks, text.replace("\r", "\n"))
        parts[1::2] = ["" if part.startswith(self.remark_openers) else part for part in parts[1::2]]
        return "".join(parts)


# These open with a set of characters, which the regex engine looks for quickly. Each rest goes by its first character.
QUOTED = r"""(?<=")[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?|(?<=')[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'?"""
PYTHON_TOKENS = rf"""(?s)([#"'](?:(?<=\#)[^\n]*|(?<=")"".*?(?:"{{3}}|\Z)|(?<=')\'\'.*?(?:'{{3}}|\Z)|{QUOTED}))"""
SCRIPT_TOKENS = rf"""(?s)([/"'`\\](?:(?<=/)(?:/[^\n]*|\*.*?(?:\*/|\Z))|(?<=\\).|(?<=`)[^`]*+`?|{QUOTED}))"""
PYTHON = Language("__init__", PYTHON_TOKENS, ("#", '"""', "'''"), True, True, True, True, True, True)
JAVASCRIPT = Language("constructor", SCRIPT_TOKENS, ("/",), False, False, False, False, False, False)


def language_of(snippet: Snippet) -> Language:
    return PYTHON if snippet.language is Grammar.PYTHON else JAVASCRIPT


def language_named(name: str) -> Grammar | None:
    return BY_NAME.get(name.lower())
