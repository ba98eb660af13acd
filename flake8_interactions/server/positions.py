"""Between the engine's locations and the editor's ranges, which count in the negotiated encoding."""

from collections.abc import Iterable, Mapping

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from flake8_interactions.findings import Edit, Location, Position
from flake8_interactions.server.buffers import Buffer, Sheet
from flake8_interactions.sources.decoding import BYTE_ORDER_MARK
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.placement import Placement
from flake8_interactions.sources.project import Project


class Positions:
    """Holds for one state of the buffers."""

    def __init__(self, codec: PositionCodec, buffers: Mapping[str, Buffer], project: Project) -> None:
        self.codec, self.buffers, self.project = codec, buffers, project
        self.placement = Placement(project)

    def location(self, location: Location) -> types.Location:
        if not self._is_in_cells(location.path):
            location = self.placement.in_file(location)
        sheet = self._sheet(location)
        start, end = (self._position(sheet.page, position) for position in (location.start, location.end))
        return types.Location(sheet.uri, types.Range(start, end))

    def text_edits(self, edits: Iterable[Edit]) -> dict[str, list[types.TextEdit]]:
        """By URI. The edits belong to one file."""
        ordered = sorted(edits, key=Edit.order)
        if not self._is_in_cells(ordered[0].location.path):
            ordered = self.placement.file_edits(ordered)
        text_edits: dict[str, list[types.TextEdit]] = {}
        for edit in ordered:
            target = self.location(edit.location)
            text_edits.setdefault(target.uri, []).append(types.TextEdit(target.range, edit.text))
        return text_edits

    def _is_in_cells(self, path: str) -> bool:
        return path in self.buffers and None not in self.buffers[path].sheets

    def _sheet(self, location: Location) -> Sheet:
        if buffer := self.buffers.get(location.path):
            # What is said of a whole notebook stands on its first cell.
            return buffer.sheets.get(location.cell) or next(iter(buffer.sheets.values()))
        return Sheet(from_fs_path(location.path) or "", None, "", self.placement.page(location.path))

    def _position(self, page: Page, position: Position) -> types.Position:
        has_mark = position.row == 1 and page.text.startswith(BYTE_ORDER_MARK)  # The engine does not count it.
        before = page.line(position.row, limit=position.column - 1 + has_mark)
        return types.Position(
            position.row - 1, len(before) if before.isascii() else self.codec.client_num_units(before)
        )


def changed(sheet: Sheet, version: int, change: types.TextDocumentContentChangeEvent, codec: PositionCodec) -> Sheet:
    """Files are sent whole, but a notebook's cells come as ranges, which pygls misplaces after a form feed."""
    text = change.text
    if isinstance(change, types.TextDocumentContentChangePartial):
        start, end = (_offset(sheet.page, position, codec) for position in (change.range.start, change.range.end))
        text = sheet.page.text[:start] + text + sheet.page.text[end:]
    return sheet._replace(version=version, page=Page(sheet.uri, text))


def _offset(page: Page, position: types.Position, codec: PositionCodec) -> int:
    if position.line >= len(page.line_starts):
        return len(page.text)
    line = page.line(position.line + 1)
    within = types.Position(0, min(position.character, codec.client_num_units(line)))
    return page.line_starts[position.line] + codec.position_from_client_units([line], within).character
