"""Python is laid out by ruff itself, under the project's settings."""

import subprocess

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from flake8_interactions.fixes.spelling import Style
from flake8_interactions.sources.pages import Snippet


def formatted(snippet: Snippet, *flags: str) -> str | None:
    """None if ruff cannot read the code, or the project's settings."""
    name, line_ends = f"--stdin-filename={snippet.page.path}.py", "--config=format.line-ending='lf'"
    command = [find_ruff_bin(), "format", "--no-cache", name, line_ends, *flags]
    run = subprocess.run(command, input=snippet.code.encode(errors="surrogatepass"), capture_output=True)
    return None if run.returncode else run.stdout.decode()


def wrapped(snippet: Snippet, row: int, width: int) -> str:
    """With the statement on this row laid out, in the file's own quotes and indentation. Rows count from 0."""
    indent = Style(snippet).indent
    own = "format.indent-style='tab'" if indent == "\t" else f"indent-width={len(indent)}"
    settings = (f"--config={setting}" for setting in (own, "format.quote-style='preserve'", f"line-length={width}"))
    return formatted(snippet, f"--range={row + 1}:{width // 2}-{row + 1}:{width}", *settings) or snippet.code
