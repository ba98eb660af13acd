"""A file as the engine sees it: its pages, and the snippets of code in them."""

import os
from bisect import bisect_left
from typing import NamedTuple

from flake8_interactions.findings import Edit, UncheckableError
from flake8_interactions.sources.decoding import Decoded, decode
from flake8_interactions.sources.manifest_names import format_of
from flake8_interactions.sources.pages import Language, Page, Snippet

LANGUAGES = {
    ".py": Language.PYTHON,
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx", ".gs"), Language.JAVASCRIPT),
    **dict.fromkeys((".ts", ".mts", ".cts"), Language.TYPESCRIPT),
    ".tsx": Language.TSX,
}
NOTEBOOK_SUFFIX = ".ipynb"
MARKUP_SUFFIXES = frozenset({".vue", ".svelte", ".html", ".htm"})
MARKDOWN_SUFFIXES = frozenset({".md", ".mdx", ".markdown"})
CODE_SUFFIXES = MARKUP_SUFFIXES.union(LANGUAGES, [NOTEBOOK_SUFFIX])

MEGABYTE = 1_000_000
MAX_CODE_SIZE = 4 * MEGABYTE
MAX_FILE_SIZE = 256 * MEGABYTE  # A notebook's saved outputs, or a page's inline images, can dwarf its code.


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

    def _page_index(self, cell: int | None) -> int:
        return bisect_left(self.pages, cell or 0, key=lambda page: page.cell or 0)

    @property
    def decoded(self) -> Decoded:
        """Not kept: only a fix needs it, and for a notebook it would be a second copy of the saved outputs."""
        return _decoded(self.path, self.content)

    def encoded(self, text: str) -> bytes | str:
        """Text in the form that the content has."""
        return self.decoded.encode(text)

    def edited(self, edits: list[Edit]) -> bytes | str:
        """The content after edits that do not overlap."""
        cells = {edit.location.cell for edit in edits}
        texts = {cell: self.page(cell).edited(edit for edit in edits if edit.location.cell == cell) for cell in cells}
        if suffix_of(self.path) != NOTEBOOK_SUFFIX:
            return self.encoded(texts[None])
        from flake8_interactions.sources.notebooks import replace_sources

        data = replace_sources(_notebook_bytes(self.content), texts)
        return data.decode(errors="surrogatepass") if isinstance(self.content, str) else data


def suffix_of(path: str) -> str:
    """Like `os.path.splitext`, at a fifth of its cost, which shows on a large tree."""
    dot = path.rfind(".")
    return path[dot:].lower() if dot > path.rfind(os.sep) + 1 else ""


def is_python(path: str) -> bool:
    """Whether its imports are Python's."""
    return suffix_of(path) in (".py", NOTEBOOK_SUFFIX)


def holds_code(path: str) -> bool:
    return suffix_of(path) in CODE_SUFFIXES or suffix_of(path) in MARKDOWN_SUFFIXES


def is_checkable(path: str) -> bool:
    return holds_code(path) or format_of(path) is not None


def open_document(path: str, content: bytes | str) -> Document:
    """Split a file's bytes, or an editor's buffer, into snippets. A file that holds no code has a page and none."""
    suffix = suffix_of(path)
    language = LANGUAGES.get(suffix)
    _refuse_above(MAX_CODE_SIZE if language else MAX_FILE_SIZE, len(content))
    page = Page(path, "" if suffix == NOTEBOOK_SUFFIX else _decoded(path, content).text)
    pages, snippets = [page], []
    if language:
        snippets = [Snippet(page, language, page.text)]
    elif suffix == NOTEBOOK_SUFFIX:
        from flake8_interactions.sources.notebooks import code_cells

        snippets = code_cells(path, _notebook_bytes(content))
        pages = [snippet.page for snippet in snippets]
    elif suffix in MARKUP_SUFFIXES:
        from flake8_interactions.sources.scripts import script_blocks

        snippets = script_blocks(page)
    elif suffix in MARKDOWN_SUFFIXES:
        from flake8_interactions.sources.markdown import code_fences

        snippets = code_fences(page)
    _refuse_above(MAX_CODE_SIZE, sum(len(snippet.code) for snippet in snippets))
    return Document(path, content, tuple(pages), tuple(snippets))


def _decoded(path: str, content: bytes | str) -> Decoded:
    return decode(content, python=LANGUAGES.get(suffix_of(path)) is Language.PYTHON)


def _notebook_bytes(content: bytes | str) -> bytes:
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content


def _refuse_above(limit: int, size: int) -> None:
    if size > limit:
        raise UncheckableError(f"it is larger than the limit of {limit // MEGABYTE} MB")
