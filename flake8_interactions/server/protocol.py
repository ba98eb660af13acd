"""The protocol's messages, and what the server does with each."""

import gc
import logging
import sys
from typing import Any

from lsprotocol import types

from flake8_interactions.rules import all_rules
from flake8_interactions.server.actions import FIX_ALL, QUICK_FIX, Actions, is_asked_for
from flake8_interactions.server.diagnostics import hover, touching
from flake8_interactions.server.state import Server
from flake8_interactions.sources.documents import CODE_SUFFIXES
from flake8_interactions.sources.manifest_names import FORMATS, REQUIREMENTS_SUFFIXES

# Code, manifests, and the files that hold settings, aliases and what to ignore. An included file can have any name.
WATCHED_SUFFIXES = sorted({*CODE_SUFFIXES, *REQUIREMENTS_SUFFIXES, ".toml", ".json", ".pip", ".gitignore"})
WATCHED = [f"**/*{{{','.join(WATCHED_SUFFIXES)}}}", f"**/{{{','.join(FORMATS)}}}"]

server = Server()


def serve() -> int:
    """On standard input and output. The protocol asks for the status 1 where the editor left without a word."""
    # pygls logs each ranged change of a cell as an error. We apply those ourselves.
    logging.getLogger("pygls.workspace.text_document").disabled = True
    all_rules()
    gc.freeze()  # A full collection of the protocol's classes would now and then double the time of a check.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given.
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZED)
def watch_files(_: types.InitializedParams) -> None:
    if _capability("workspace.did_change_watched_files.dynamic_registration"):
        options = types.DidChangeWatchedFilesRegistrationOptions([*map(types.FileSystemWatcher, WATCHED)])
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([registration]))


@server.feature(types.SHUTDOWN)
def shut_down(_: None) -> None:
    server.schedule.stop()
    server.was_shut_down = True


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def open_file(params: types.DidOpenTextDocumentParams) -> None:
    server.files.distrust_disk()
    server.open_sheet(params.text_document)
    server.update_file(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def change_file(params: types.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes:
        server.change_sheet(params.text_document, change)
    server.update_file(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def close_file(params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)
    server.close_sheet(params.text_document.uri)


@server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
def open_notebook(params: types.DidOpenNotebookDocumentParams) -> None:
    server.files.distrust_disk()
    for item in params.cell_text_documents:
        server.open_sheet(item)
    server.update_notebook(params.notebook_document.uri)


@server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
def change_notebook(params: types.DidChangeNotebookDocumentParams) -> None:
    cells = params.change.cells or types.NotebookDocumentCellChanges()
    if cells.structure:
        for closed in cells.structure.did_close or ():
            server.close_sheet(closed.uri)
        for item in cells.structure.did_open or ():
            server.open_sheet(item)
    for content in cells.text_content or ():
        for change in content.changes:
            server.change_sheet(content.document, change)
    server.update_notebook(params.notebook_document.uri)


@server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
def close_notebook(params: types.DidCloseNotebookDocumentParams) -> None:
    for cell in params.cell_text_documents:
        server.close_sheet(cell.uri)
    server.close(params.notebook_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.NOTEBOOK_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def notice_disk(_: Any) -> None:
    server.notice_disk()


@server.feature(types.TEXT_DOCUMENT_HOVER)
def show_page(params: types.HoverParams) -> types.Hover | None:
    path = server.paths.get(params.text_document.uri)
    if path is None:
        return None
    review, positions = server.review(path)
    cursor = types.Location(params.text_document.uri, types.Range(params.position, params.position))
    findings = touching(review.findings, cursor, positions)  # Fixes are worked out only over a finding.
    return hover(findings and touching(review.findings_with_fixes, cursor, positions), positions)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL], resolve_provider=True))
def offer_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    actions = _actions(server.paths.get(params.text_document.uri))
    offered: list[types.CodeAction] = []
    if actions and is_asked_for(QUICK_FIX, params.context):
        offered += actions.quick_fixes(types.Location(params.text_document.uri, params.range))
    if actions and is_asked_for(FIX_ALL, params.context) and (fix_all := actions.fix_all()):
        later = _capability("text_document.code_action.resolve_support.properties") or ()
        offered.append(fix_all if "edit" in later and not params.context.only else complete_action(fix_all))
    return offered


@server.feature(types.CODE_ACTION_RESOLVE)
def complete_action(action: types.CodeAction) -> types.CodeAction:
    if action.kind == FIX_ALL and (actions := _actions(action.data)):
        action.edit = actions.fix_all_edit()
    return action


def _actions(path: str | None) -> Actions | None:
    if path is None or path not in server.files.buffers:
        return None
    versioned = bool(_capability("workspace.workspace_edit.document_changes"))
    return Actions(*server.review(path), versioned=versioned)


def _capability(name: str) -> Any:
    """What the editor has declared under a dotted name, or None."""
    declared: Any = server.client_capabilities
    for part in name.split("."):
        declared = getattr(declared, part, None)
    return declared
