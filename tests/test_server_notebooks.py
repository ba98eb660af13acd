"""A notebook that the editor has split into cells."""

import pytest
from lsprotocol import types

from tests.editing import PYTHON_CALL, codes, editing

NAME = "rivers.ipynb"
PROSE, CALL, READ = "cell:prose", "cell:call", "cell:read"
SOURCE = '\fprint("😀", interaction.outputs[-1].text)'


@pytest.fixture
async def editor(tmp_path):
    capabilities = types.ClientCapabilities(
        notebook_document=types.NotebookDocumentClientCapabilities(types.NotebookDocumentSyncClientCapabilities())
    )
    async with editing(tmp_path, capabilities) as editor:
        cells = [types.NotebookCell(types.NotebookCellKind.Markup, PROSE), code_cell(CALL), code_cell(READ)]
        items = [
            editor.item(PROSE, "interaction.outputs", "markdown"),
            editor.item(CALL, PYTHON_CALL, "python"),
            editor.item(READ, SOURCE, "python"),
        ]
        document = types.NotebookDocument(editor.uri(NAME), "jupyter-notebook", 1, cells)
        editor.client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(document, items))
        yield editor


def code_cell(uri):
    return types.NotebookCell(types.NotebookCellKind.Code, uri)


def change(editor, **changes):
    document = types.VersionedNotebookDocumentIdentifier(2, editor.uri(NAME))
    event = types.NotebookDocumentChangeEvent(cells=types.NotebookDocumentCellChanges(**changes))
    editor.client.notebook_document_did_change(types.DidChangeNotebookDocumentParams(document, event))


async def test_a_finding_its_origin_and_its_fixes_stand_in_their_cells(editor):
    assert editor.capabilities.notebook_document_sync
    (diagnostic,) = await editor.diagnostics(READ)
    assert editor.text_at(READ, diagnostic.range) == "outputs"
    assert diagnostic.related_information[0].location.uri == CALL
    assert await editor.diagnostics(CALL) == []
    fix, noqa, fix_all = await editor.actions(READ, diagnostic.range)
    assert await editor.apply(fix) == await editor.apply(fix_all) == ['\fprint("😀", interaction.output_text)']
    assert await editor.apply(noqa) == [SOURCE + "  # noqa: GIA101"]


async def test_a_cell_is_edited_by_ranges(editor):
    (diagnostic,) = await editor.diagnostics(READ)
    document = editor.next_version(READ, SOURCE.replace("outputs", "steps"))
    edits = [types.TextDocumentContentChangePartial(diagnostic.range, "steps")]
    change(editor, text_content=[types.NotebookDocumentCellContentChanges(document, edits)])
    found = await editor.diagnostics(READ)
    assert codes(found) == ["GIA102", "GIA103"]
    assert editor.text_at(READ, found[1].range) == "text"


async def test_cells_come_and_go(editor):
    await editor.diagnostics(READ)
    added = editor.item("cell:new", "print(interaction.outputs)", "python")
    array = types.NotebookCellArrayChange(2, 1, [code_cell(added.uri)])
    change(editor, structure=types.NotebookDocumentCellChangeStructure(array, [added], [editor.identifier(READ)]))
    editor.versions[READ] = None
    assert codes(await editor.diagnostics(added.uri)) == ["GIA101"]
    assert await editor.diagnostics(READ) == []


async def test_closing_the_notebook_clears_its_cells(editor):
    await editor.diagnostics(READ)
    cells = [editor.identifier(uri) for uri in (PROSE, CALL, READ)]
    closed = types.DidCloseNotebookDocumentParams(types.NotebookDocumentIdentifier(editor.uri(NAME)), cells)
    editor.client.notebook_document_did_close(closed)
    editor.versions[READ] = None
    assert await editor.diagnostics(READ) == []
