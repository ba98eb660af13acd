"""Locations and edits in the text of the file itself, for readers that know nothing of a notebook's cells."""

import re
from difflib import SequenceMatcher
from functools import cache

from flake8_interactions import limits
from flake8_interactions.findings import Edit, Location, Position, UncheckableError
from flake8_interactions.sources.documents import NOTEBOOK_SUFFIX, open_document, suffix_of
from flake8_interactions.sources.json_spans import Span
from flake8_interactions.sources.notebooks import syntax_fault
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.project import Project

JSON_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
# One character of a JSON string. Beyond the basic plane, it is spelled as two escapes.
JSON_CHARACTER = re.compile(r"(?is)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")


class Placement:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.page = cache(self._page)
        self._cells = cache(self._cell_spans)
        self._spellings = cache(self._cell_spellings)

    def in_file(self, location: Location) -> Location:
        """A cell's range becomes the range of the JSON that spells it."""
        if location.cell is None:
            return location
        cell = self.project.document(location.path).page(location.cell)
        spellings = self._spellings(location.path, location.cell)
        start, end = cell.offset(location.start), cell.offset(location.end)
        first = spellings[start][0] if start < len(spellings) else spellings[-1][1]
        return self.page(location.path).location(first, spellings[end - 1][1] if end > start else first)

    def file_edits(self, edits: list[Edit]) -> list[Edit]:
        """The edits belong to one file."""
        path, cells = edits[0].location.path, {edit.location.cell for edit in edits}
        if cells == {None}:
            return edits
        return line_edits(self.page(path), open_document(path, self.project.document(path).edited(edits)).decoded.text)

    def _page(self, path: str) -> Page:
        return Page(path, self.project.document(path).decoded.text)

    def _cell_spans(self, path: str) -> list[Span]:
        data = self.page(path).text.encode(errors="surrogatepass")
        return Span(data, 0, len(data), {}).members()["cells"].elements()

    def _cell_spellings(self, path: str, cell: int) -> list[tuple[int, int]]:
        """For each character of the cell, where the file spells it."""
        source = self._cells(path)[cell - 1].members()["source"]
        start, end = (len(source.data[:byte].decode(errors="surrogatepass")) for byte in (source.start, source.end))
        text = self.page(path).text
        strings = (string.span(1) for string in JSON_STRING.finditer(text, start, end))
        return [character.span() for string in strings for character in JSON_CHARACTER.finditer(text, *string)]


def at_fault(project: Project, location: Location) -> Location:
    """What is said of a whole notebook stands on the line where its JSON is broken."""
    if suffix_of(location.path) != NOTEBOOK_SUFFIX:
        return location
    try:
        content = project.content(location.path)
    except UncheckableError:
        return location
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    fault = syntax_fault(data) if len(data) <= limits.FILE_SIZE else None
    return location._replace(start=Position(fault.row, 1), end=Position(fault.row, 1)) if fault else location


def line_edits(page: Page, text: str) -> list[Edit]:
    """Edits that give the page this text. They leave the other lines alone, and with them an editor's cursor."""
    before, after = _lines(page), _lines(Page(page.path, text))
    starts = [*page.line_starts, len(page.text)]
    return [
        Edit(page.location(starts[first], starts[last]), "".join(after[new_first:new_last]))
        for kind, first, last, new_first, new_last in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]


def _lines(page: Page) -> list[str]:
    return [page.text[start:end] for start, end in zip(page.line_starts, [*page.line_starts[1:], None], strict=True)]
