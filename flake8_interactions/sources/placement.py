"""Locations and edits in the text of the file itself, for readers that know nothing of a notebook's cells."""

import json
import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache

from flake8_interactions.findings import Edit, Location
from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.project import Project

JSON_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[][{},]')
# One character of a JSON string. Beyond the basic plane, it is spelled as two escapes.
JSON_CHARACTER = re.compile(r"(?is)\\ud[89ab]..\\ud[c-f]..|(?-i:\\u....)|\\.|.")


class Placement:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.page = cache(self._page)
        self._sources = cache(lambda path: _cell_sources(self.page(path).text))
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
        document = self.project.document(path)
        texts = {cell: document.page(cell).edited(e for e in edits if e.location.cell == cell) for cell in cells}
        return line_edits(self.page(path), open_document(path, document.rewritten(texts)).decoded.text)

    def _page(self, path: str) -> Page:
        return Page(path, self.project.document(path).decoded.text)

    def _cell_spellings(self, path: str, cell: int) -> list[tuple[int, int]]:
        text, strings = self.page(path).text, self._sources(path)[cell]
        return [match.span() for start, end in strings for match in JSON_CHARACTER.finditer(text, start, end)]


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


def _cell_sources(text: str) -> dict[int, list[tuple[int, int]]]:
    """By cell, the spans between the quotes of the strings that make up its source."""
    sources = defaultdict(list)
    trail: list[str | int | None] = []  # The keys and the positions that lead here. None while a key is due.
    for token in JSON_TOKEN.finditer(text):
        match text[token.start()], trail:
            case "{", _:
                trail.append(None)
            case "[", _:
                trail.append(1)
            case "}" | "]", _:
                trail.pop()
            case ",", [*_, last]:
                trail[-1] = last + 1 if isinstance(last, int) else None
            case _, [*_, None]:
                trail[-1] = json.loads(token[0])
            case _, ["cells", int(cell), "source", *_]:
                sources[cell].append((token.start() + 1, token.end() - 1))
    return sources
