"""One editor's documents, and the diagnostics that it has been sent."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from flake8_interactions import __version__
from flake8_interactions.server.buffers import Buffer, Sheet, file_buffer, notebook_buffer
from flake8_interactions.server.diagnostics import diagnostic
from flake8_interactions.server.lifecycle import Lifecycle
from flake8_interactions.server.positions import Positions, changed
from flake8_interactions.server.schedule import Schedule
from flake8_interactions.server.workspace import Review, Workspace
from flake8_interactions.settings import TOOL
from flake8_interactions.sources.documents import NOTEBOOK_SUFFIX

NOTEBOOKS = types.NotebookDocumentFilterWithNotebook(types.NotebookDocumentFilterPattern(f"**/*{NOTEBOOK_SUFFIX}"))


class Server(LanguageServer):
    def __init__(self) -> None:
        notebooks = types.NotebookDocumentSyncOptions([NOTEBOOKS], save=True)
        super().__init__(TOOL, __version__, types.TextDocumentSyncKind.Full, notebooks, protocol_cls=Lifecycle)
        self.files = Workspace(self._complain)
        self.schedule = Schedule(self._publish)
        self.sheets: dict[str, Sheet] = {}
        self.paths: dict[str, str] = {}  # By the URI of a file, a notebook or a code cell.
        self.was_shut_down = False
        self._published: dict[str, types.PublishDiagnosticsParams] = {}

    def open_sheet(self, item: types.TextDocumentItem) -> None:
        self.sheets[item.uri] = Sheet.opened(item)

    def change_sheet(
        self, document: types.VersionedTextDocumentIdentifier, change: types.TextDocumentContentChangeEvent
    ) -> None:
        codec = self.workspace.position_codec
        self.sheets[document.uri] = changed(self.sheets[document.uri], document.version, change, codec)

    def close_sheet(self, uri: str) -> None:
        self.sheets.pop(uri, None)
        self._withdraw(uri)

    def update_file(self, uri: str) -> None:
        self._update(uri, file_buffer(self.sheets[uri]))

    def update_notebook(self, uri: str) -> None:
        notebook = self.workspace.get_notebook_document(notebook_uri=uri)
        cells = [
            self.sheets.get(cell.document) if cell.kind == types.NotebookCellKind.Code else None
            for cell in (notebook.cells if notebook else ())
        ]
        self._update(uri, notebook_buffer(uri, cells))

    def close(self, uri: str) -> None:
        if path := self.paths.pop(uri, None):
            self.files.remove(path)
            self.schedule.add(None, self.files.buffers)

    def notice_disk(self) -> None:
        self.files.distrust_disk()
        self.schedule.add(None, self.files.buffers)

    def review(self, path: str) -> tuple[Review, Positions]:
        review = self.files.review(path)
        return review, Positions(self.workspace.position_codec, self.files.buffers, review.project)

    def _update(self, uri: str, buffer: Buffer) -> None:
        uris = {sheet.uri for sheet in buffer.sheets.values()}
        earlier = self.files.buffers.get(buffer.path)
        for sheet in earlier.sheets.values() if earlier else ():
            if sheet.uri not in uris:  # A cell that was deleted, or turned into prose.
                self._withdraw(sheet.uri)
        self.paths |= dict.fromkeys([uri, *uris], buffer.path)
        self.files.put(buffer)
        self.schedule.add(buffer.path, self.files.buffers)

    def _publish(self, path: str) -> None:
        buffer = self.files.buffers.get(path)
        if buffer is None or not buffer.sheets:
            return
        diagnostics: dict[str, list[types.Diagnostic]] = {sheet.uri: [] for sheet in buffer.sheets.values()}
        try:
            review, positions = self.review(path)
            for finding in review.findings:
                diagnostics[positions.location(finding.location).uri].append(diagnostic(finding, positions))
        finally:  # A failure of ours is logged, and must not leave the old diagnostics standing.
            for sheet in buffer.sheets.values():
                self._send(types.PublishDiagnosticsParams(sheet.uri, diagnostics[sheet.uri], sheet.version))

    def _send(self, message: types.PublishDiagnosticsParams) -> None:
        if message != self._published.get(message.uri):
            self._published[message.uri] = message
            self.text_document_publish_diagnostics(message)

    def _withdraw(self, uri: str) -> None:
        self.paths.pop(uri, None)
        if self._published.pop(uri, None):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _complain(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{TOOL}: {message}"))
