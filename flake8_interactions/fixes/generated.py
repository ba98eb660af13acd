"""Files that a tool wrote. A fix there would be lost at the next build, and could not be reviewed."""

import os
import re

from flake8_interactions import limits
from flake8_interactions.sources.documents import Document
from flake8_interactions.sources.pages import Grammar

BANNER = re.compile(
    r"(?im)^[ \t]*(?:#|//|/?\*|<!--).*(?:@generated\b|\bgenerated\b.*\bdo not (?:edit|modify)"
    r"|\b(?:file|code) (?:is |was |has been )?(?:auto-?|automatically )generated\b)"
)
SOURCE_MAP = re.compile(r"(?m)^//# sourceMappingURL=")
LONG_LINE = re.compile(r"(?m)^[^\r\n]{1000,}")
MINIFIED_STATEMENT = re.compile(r"[;}](?:const |let |var |return\b|if\(|for\(|function\b)")
MIN_STATEMENTS = 5  # A long line of data or of prose has none.


def why_untouchable(document: Document) -> str | None:
    scripts = [snippet.code for snippet in document.snippets if snippet.language is not Grammar.PYTHON]
    lines = (line for code in scripts for line in LONG_LINE.findall(code))
    if ".min." in os.path.basename(document.path) or any(
        len(MINIFIED_STATEMENT.findall(line)) >= MIN_STATEMENTS for line in lines
    ):
        return "the file is minified, so fix its source"
    has_banner = any(BANNER.search(page.text[: limits.GENERATED_HEADER]) for page in document.pages[:1])
    if has_banner or any(map(SOURCE_MAP.search, scripts)):
        return "the file is generated, so fix its source"
    return None
