"""Python is laid out by ruff itself, under the project's settings."""

import subprocess
from itertools import islice

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from flake8_interactions import limits
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.sources.pages import Snippet

KEPT_QUOTES = "--config=format.quote-style='preserve'"


def formatted(snippet: Snippet, rows: set[int] | None, width: int) -> str:
    """With the statements on these rows laid out, or all. Rows count from 0."""
    code, path = snippet.code, snippet.page.path
    if rows is None:
        return _ruff(code, path, width)
    indent = Style(snippet).indent
    own = "format.indent-style='tab'" if indent == "\t" else f"indent-width={len(indent)}"
    for row in sorted(rows, reverse=True)[: limits.WRAPPED_LINES]:
        wrapped = _ruff(
            code, path, width, f"--range={row + 1}:{width // 2}-{row + 1}:{width}", f"--config={own}", KEPT_QUOTES
        )
        code = code if _is_indented_anew(code, wrapped) else wrapped
    return code


def _is_indented_anew(code: str, wrapped: str) -> bool:
    """ruff takes in the whole block if that has another indentation than the rest of the file."""
    differing = ((old, new) for old, new in zip(code.split("\n"), wrapped.split("\n"), strict=False) if old != new)
    return any(len({len(line) - len(line.lstrip()) for line in pair}) > 1 for pair in islice(differing, 1))


def _ruff(code: str, path: str, width: int, *flags: str) -> str:
    """The code as it is, if ruff cannot read it or the project's settings."""
    command = [find_ruff_bin(), "format", "--no-cache", f"--line-length={width}", f"--stdin-filename={path}.py", *flags]
    run = subprocess.run(command, input=code.encode(errors="surrogatepass"), capture_output=True)
    return code if run.returncode else run.stdout.decode()
