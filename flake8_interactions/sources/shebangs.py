"""The language of a script that has no suffix, from its first line."""

import re

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.reading import read_file

SHEBANG_LENGTH = 255  # All that Linux reads of the line.
MARKS = (b"#!", "\ufeff#!".encode())
INTERPRETERS: dict[str, Language | None] = {
    **dict.fromkeys(("python", "pythonw", "pypy", "ipython"), Language.PYTHON),
    **dict.fromkeys(("node", "nodejs", "zx"), Language.JAVASCRIPT),
    **dict.fromkeys(("bun", "deno", "tsx", "ts-node", "ts-node-script", "vite-node"), Language.TYPESCRIPT),
    **dict.fromkeys(("sh", "bash", "zsh"), None),
}
# These run the script as Python, unless they are told to start something else.
LAUNCHERS = frozenset({"uv", "pipx", "pdm", "hatch", "pip-run"})


def shebang_language(content: bytes | str) -> Language | None:
    """`#!/usr/bin/python3.12`, `#!/usr/bin/env -S uv run --script`, `#!/usr/bin/env -S node --import tsx`"""
    head = content[:SHEBANG_LENGTH]
    head = head.encode(errors="replace") if isinstance(head, str) else head
    if not head.startswith(MARKS):
        return None
    words = head.splitlines()[0].decode(errors="replace").partition("#!")[2].split()
    programs = [re.sub(r"^-S|.*[/\\]|(?:\d[\d.]*t?)?(?:\.exe)?$|@.*", "", word) for word in words]
    named = [INTERPRETERS[program] for program in programs if program in INTERPRETERS]
    if not named:
        return None if LAUNCHERS.isdisjoint(programs) else Language.PYTHON
    return Language.TYPESCRIPT if named[0] is Language.JAVASCRIPT and Language.TYPESCRIPT in named else named[0]


def script_language(path: str) -> Language | None:
    """Of a file on disk."""
    try:
        return shebang_language(read_file(path, SHEBANG_LENGTH))
    except UncheckableError:
        return None
