"""A file as the engine sees it: its pages, and the snippets of code in them."""

import os
from bisect import bisect_left, bisect_right
from functools import cache
from importlib import import_module
from typing import NamedTuple

from flake8_interactions import limits
from flake8_interactions.findings import Edit, Fix, Location, UncheckableError
from flake8_interactions.sources.decoding import Decoded, decode
from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON, Language
from flake8_interactions.sources.manifest_names import format_of
from flake8_interactions.sources.pages import Grammar, Page, Snippet
from flake8_interactions.sources.shebangs import script_language, shebang_language

LANGUAGES = {
    **dict.fromkeys((".py", ".pyw"), Grammar.PYTHON),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx", ".gs"), Grammar.JAVASCRIPT),
    **dict.fromkeys((".ts", ".mts", ".cts"), Grammar.TYPESCRIPT),
    ".tsx": Grammar.TSX,
}
SCRIPT_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")  # As an import tries them.
NOTEBOOK_SUFFIX = ".ipynb"
PAGE_SUFFIXES = frozenset({".html", ".htm"})
COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")
MARKUP_SUFFIXES = PAGE_SUFFIXES.union(COMPONENT_SUFFIXES)
MARKDOWN_SUFFIXES = frozenset({".md", ".mdx", ".markdown"})
CODE_SUFFIXES = MARKUP_SUFFIXES.union(LANGUAGES, [NOTEBOOK_SUFFIX])

# What finds the code in a file of markup, as a module and its function. Each is imported when a file needs it.
SPLITTERS = {
    **dict.fromkeys(PAGE_SUFFIXES, ("scripts", "script_blocks")),
    **dict.fromkeys(MARKDOWN_SUFFIXES, ("markdown", "code_fences")),
    ".vue": ("vue", "vue_snippets"),
    ".svelte": ("components", "svelte_snippets"),
    ".astro": ("components", "astro_snippets"),
}


class Document(NamedTuple):
    path: str
    content: bytes | str  # The file's bytes, or an editor's buffer.
    pages: tuple[Page, ...]
    snippets: tuple[Snippet, ...]

    def page(self, cell: int | None) -> Page:
        return self.pages[self._page_index(cell)]

    def snippets_on(self, cell: int | None) -> tuple[Snippet, ...]:
        """A notebook has one snippet for each of its pages."""
        return self.snippets if cell is None else (self.snippets[self._page_index(cell)],)

    def snippet_at(self, location: Location) -> Snippet | None:
        """The last to start before this place, or else the first."""
        offset = self.page(location.cell).offset(location.start)
        snippets = self.snippets_on(location.cell)
        started = bisect_right(snippets, offset, key=lambda snippet: snippet.page_offset(0))
        return snippets[max(started - 1, 0)] if snippets else None

    def _page_index(self, cell: int | None) -> int:
        return bisect_left(self.pages, cell or 0, key=lambda page: page.cell or 0)

    @property
    def decoded(self) -> Decoded:
        """Not kept: only a fix needs it, and for a notebook it would be a second copy of the saved outputs."""
        return _decoded(self.path, self.content)

    def encoded(self, text: str) -> bytes | str:
        """Text in the form that the content has."""
        return self.decoded.encode(text)

    def takes(self, fix: Fix) -> bool:
        """Whether the fix leaves the template alone. It would know nothing of the quotes and tags around its edits."""
        if not (self.snippets and self.snippets[-1].is_template):
            return True
        scripts = [snippet.location(0, len(snippet.code)) for snippet in self.snippets[:-1]]
        return all(any(s.start <= e.location.start <= e.location.end <= s.end for s in scripts) for e in fix.edits)

    def edited(self, edits: list[Edit]) -> bytes | str:
        """The content after edits that do not overlap."""
        cells = {edit.location.cell for edit in edits}
        texts = {cell: self.page(cell).edited(edit for edit in edits if edit.location.cell == cell) for cell in cells}
        if suffix_of(self.path) != NOTEBOOK_SUFFIX:
            return self.encoded(texts[None])
        from flake8_interactions.sources.notebooks import replace_sources

        data = replace_sources(_notebook_bytes(self.content), texts)
        return data.decode(errors="surrogatepass") if isinstance(self.content, str) else data


@cache
def suffix_of(path: str) -> str:
    """Like `os.path.splitext`, but cheap: it is asked many times for each file of a large tree."""
    dot = path.rfind(".")
    return path[dot:].lower() if dot > path.rfind(os.sep) + 1 else ""


def language_of(path: str, content: bytes | str) -> Grammar | None:
    """Of a file that is all code."""
    return LANGUAGES.get(suffix) if (suffix := suffix_of(path)) else shebang_language(content)


def language_at(path: str) -> Language:
    return PYTHON if is_python(path) else JAVASCRIPT


def is_python(path: str) -> bool:
    """Whether its imports are Python's."""
    suffix = suffix_of(path)
    return suffix == NOTEBOOK_SUFFIX or (LANGUAGES.get(suffix) if suffix else script_language(path)) is Grammar.PYTHON


def holds_code(path: str) -> bool:
    """As far as its name tells. A file without a suffix may be a script."""
    suffix = suffix_of(path)
    return suffix in CODE_SUFFIXES or suffix in MARKDOWN_SUFFIXES or not (suffix or format_of(path))


def is_project_code(path: str) -> bool:
    """Whether it can exchange values with other files. One without a suffix has its first line read."""
    return suffix in CODE_SUFFIXES if (suffix := suffix_of(path)) else script_language(path) is not None


def is_checkable(path: str) -> bool:
    return is_project_code(path) or suffix_of(path) in MARKDOWN_SUFFIXES or format_of(path) is not None


def open_document(path: str, content: bytes | str) -> Document:
    """Split a file's bytes, or an editor's buffer, into snippets. A file that holds no code has a page and none."""
    suffix = suffix_of(path)
    language = language_of(path, content)
    _refuse_above(limits.CODE_SIZE if language else limits.FILE_SIZE, len(content))
    page = Page(path, "" if suffix == NOTEBOOK_SUFFIX else _decoded(path, content).text)
    pages, snippets = [page], []
    if language:
        snippets = [Snippet(page, language, page.text)]
    elif suffix == NOTEBOOK_SUFFIX:
        from flake8_interactions.sources.notebooks import code_cells

        snippets = code_cells(path, _notebook_bytes(content))
        pages = [snippet.page for snippet in snippets]
    elif suffix in SPLITTERS:
        module, function = SPLITTERS[suffix]
        snippets = getattr(import_module(f"{__package__}.{module}"), function)(page)
    _refuse_above(limits.CODE_SIZE, sum(len(snippet.code) for snippet in snippets))
    return Document(path, content, tuple(pages), tuple(snippets))


def _decoded(path: str, content: bytes | str) -> Decoded:
    return decode(content, language=PYTHON if language_of(path, content) is Grammar.PYTHON else JAVASCRIPT)


def _notebook_bytes(content: bytes | str) -> bytes:
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content


def _refuse_above(limit: int, size: int) -> None:
    if size > limit:
        raise UncheckableError(f"it is larger than the limit of {limit // limits.MEGABYTE} MB")
