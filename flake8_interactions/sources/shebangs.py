"""The language of a script that has no suffix, from its first line."""

import re

from flake8_interactions import limits
from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.pages import Grammar
from flake8_interactions.sources.reading import read_file

MARKS = (b"#!", "\ufeff#!".encode())
INTERPRETERS: dict[str, Grammar | None] = {
    **dict.fromkeys(("python", "pythonw", "pypy", "ipython"), Grammar.PYTHON),
    **dict.fromkeys(("node", "nodejs", "zx"), Grammar.JAVASCRIPT),
    **dict.fromkeys(("bun", "deno", "tsx", "ts-node", "ts-node-script", "vite-node"), Grammar.TYPESCRIPT),
    **dict.fromkeys(("sh", "bash", "zsh"), None),
}
# These run the script as Python, unless they are told to start something else.
LAUNCHERS = frozenset({"uv", "pipx", "pdm", "hatch", "pip-run"})


def shebang_language(content: bytes | str) -> Grammar | None:
    """`#!/usr/bin/python3.12`, `#!/usr/bin/env -S uv run --script`, `#!/usr/bin/env -S node --import tsx`"""
    head = content[: limits.SHEBANG_LENGTH]
    head = head.encode(errors="replace") if isinstance(head, str) else head
    if not head.startswith(MARKS):
        return None
    words = head.splitlines()[0].decode(errors="replace").partition("#!")[2].split()
    programs = [re.sub(r"^-S|.*[/\\]|(?:\d[\d.]*t?)?(?:\.exe)?$|@.*", "", word) for word in words]
    named = [INTERPRETERS[program] for program in programs if program in INTERPRETERS]
    if not named:
        return None if LAUNCHERS.isdisjoint(programs) else Grammar.PYTHON
    return Grammar.TYPESCRIPT if named[0] is Grammar.JAVASCRIPT and Grammar.TYPESCRIPT in named else named[0]


def script_language(path: str) -> Grammar | None:
    """Of a file on disk."""
    try:
        return shebang_language(read_file(path, limits.SHEBANG_LENGTH))
    except UncheckableError:
        return None
