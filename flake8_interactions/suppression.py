"""`noqa` comments, with the meaning that flake8 gives them, in both languages."""

import re
from functools import cached_property

from flake8_interactions.findings import Finding
from flake8_interactions.sources.documents import Document
from flake8_interactions.sources.pages import Grammar, Page

OPENER = r"(?:#|//|/\*|<!--)"
NOQA = r"noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[, \t]*)+))?"
# flake8 skips the whole file even if codes follow. Whoever names `E501` does not mean ours, so we read them.
ON_FILE = rf"(?i)(?<![^\r\n])[ \t]*(?P<opener>{OPENER}) flake8[:=]\s*{NOQA}"


def on_line(python: bool) -> str:
    """In Python, `//` divides."""
    return rf"(?i){'#' if python else OPENER} {NOQA}"


class Suppressions:
    def __init__(self, document: Document, cell: int | None) -> None:
        self.document = document
        self.page: Page = document.page(cell)
        self.snippets = document.snippets_on(cell)

    def cover(self, finding: Finding) -> bool:
        if not self._has_any:
            return False
        row, snippet = finding.location.start.row, self.document.snippet_at(finding.location)
        python = snippet is not None and snippet.language is Grammar.PYTHON
        comments = [
            *(match for match in self._on_file if not (python and match["opener"].startswith("/"))),
            *(re.search(on_line(python), self.page.line(other)) for other in self._joined_rows.get(row, [row])),
            re.search(on_line(False), snippet.noqa if snippet else ""),
        ]
        return any(comment and _names(comment, finding.rule.code) for comment in comments)

    @cached_property
    def _has_any(self) -> bool:
        return re.search("(?i)noqa", self.page.text) is not None

    @cached_property
    def _on_file(self) -> list[re.Match[str]]:
        return [*{match.group("opener", "codes"): match for match in re.finditer(ON_FILE, self.page.text)}.values()]

    @cached_property
    def _joined_rows(self) -> dict[int, range]:
        """In Python, a comment also covers the rows that a backslash or a long string ties to its own."""
        import tokenize

        joined: dict[int, range] = {}
        if [(snippet.language, snippet.code) for snippet in self.snippets] != [(Grammar.PYTHON, self.page.text)]:
            return joined
        lines = (self.page.line(row + 1) + "\n" for row in range(len(self.page.line_starts)))
        first = None
        try:
            for token in tokenize.generate_tokens(lines.__next__):
                first = first or (token.start[0] if token.type not in (tokenize.DEDENT, tokenize.ENDMARKER) else None)
                if first and token.type in (tokenize.NL, tokenize.NEWLINE):
                    rows = range(first, token.end[0] + 1)
                    joined.update(dict.fromkeys(rows, rows))
                    first = None
        except (tokenize.TokenError, SyntaxError, ValueError):
            pass  # Past this point of a half-typed file, each row stands alone.
        return joined


def _names(match: re.Match[str], code: str) -> bool:
    return match["codes"] is None or code.startswith(tuple(match["codes"].replace(",", " ").split()))
