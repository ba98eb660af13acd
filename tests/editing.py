"""An editor for the server's tests, on pytest-lsp's client, and the programs that they share."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

COMMAND = [sys.executable, "-m", "flake8_interactions"]
PATIENCE = 60  # Seconds. It only keeps a broken server from hanging the suite.

PYTHON_CALL = """\
from google import genai

client = genai.Client()
interaction = client.interactions.create(model="gemini-3-flash-preview", input="Name a river.")
"""
SCRIPT_CALL = """\
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const interaction = await ai.interactions.create({ model: "gemini-3-flash-preview", input: "Name a river." });
"""
LEGACY = PYTHON_CALL + "print(interaction.outputs[-1].text)\n"
MIGRATED = PYTHON_CALL + "print(interaction.output_text)\n"
FRAGILE = PYTHON_CALL + "print(interaction.steps[-1].content[0].text)\n"
LEGACY_SCRIPT = SCRIPT_CALL + "console.log(interaction.outputs.at(-1).text);\n"


def notebook(*sources):
    """As Jupyter saves it, with a cell of prose in front."""
    code = [
        {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": source.splitlines(True)}
        for source in sources
    ]
    cells = [{"cell_type": "markdown", "metadata": {"source": "[{"}, "source": ["# Rivers"]}, *code]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1) + "\n"


class Editor:
    """It keeps each document's text, and applies the server's edits as the protocol describes them."""

    def __init__(self, folder):
        self.folder = folder
        self.texts, self.versions, self.published, self.messages, self.registrations = {}, {}, [], [], []
        self.client = client = LanguageClient(converter_factory=default_converter)
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.append(params))
        client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params.message))
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: self.registrations.extend(params.registrations))

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def item(self, name, text, language=""):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        return types.TextDocumentItem(uri, language, 1, text)

    def identifier(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def next_version(self, name, text):
        uri = self.uri(name)
        self.texts[uri] = text
        self.versions[uri] += 1
        return types.VersionedTextDocumentIdentifier(self.versions[uri], uri)

    async def open(self, name, text, language=""):
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(self.item(name, text, language)))
        return await self.diagnostics(name)

    def type(self, name, text):
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(self.next_version(name, text), [change]))

    async def change(self, name, text):
        self.type(name, text)
        return await self.diagnostics(name)

    def save(self, name):
        (self.folder / name).write_text(self.texts[self.uri(name)])
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.identifier(name)))

    def close(self, name):
        self.versions[self.uri(name)] = None
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier(name)))

    async def diagnostics(self, name, wanted=None):
        """Those of the document's current version, once they have come, and have the wanted codes."""
        uri = self.uri(name)
        async with asyncio.timeout(PATIENCE):
            while True:
                last = next((params for params in reversed(self.published) if params.uri == uri), None)
                if last and last.version == self.versions[uri] and wanted in (None, codes(last.diagnostics)):
                    return list(last.diagnostics)
                await asyncio.sleep(0.005)

    async def actions(self, name, selection, only=None):
        params = types.CodeActionParams(self.identifier(name), selection, types.CodeActionContext([], only))
        return list(await self.client.text_document_code_action_async(params))

    async def apply(self, action):
        """It returns the new texts."""
        edit = action.edit or (await self.client.code_action_resolve_async(action)).edit
        changes = dict(edit.changes or {})
        for change in edit.document_changes or ():
            assert change.text_document.version == self.versions[change.text_document.uri]
            changes[change.text_document.uri] = change.edits
        texts = []
        for uri, edits in changes.items():
            text = self.texts[uri]
            for one in sorted(edits, key=lambda one: (one.range.start, one.range.end))[::-1]:
                text = (
                    text[: self.offset(uri, one.range.start)] + one.new_text + text[self.offset(uri, one.range.end) :]
                )
            texts.append(text)
        return texts

    def offset(self, uri, position):
        lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", self.texts[uri])
        codec, width = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[self.encoding]
        before = lines[position.line].encode(codec, "surrogatepass")[: position.character * width]
        return len("".join(lines[: position.line]) + before.decode(codec, "surrogatepass"))

    def text_at(self, name, span):
        uri = self.uri(name)
        return self.texts[uri][self.offset(uri, span.start) : self.offset(uri, span.end)]


@asynccontextmanager
async def editing(folder, capabilities=None, command=COMMAND):
    (folder / ".git").mkdir(exist_ok=True)
    editor = Editor(folder)
    client = await ClientServerConfig([*command, "server"], lambda: editor.client).start()
    params = types.InitializeParams(capabilities or client_capabilities("visual-studio-code"), root_uri=folder.as_uri())
    editor.capabilities = (await client.initialize_session(params)).capabilities
    editor.encoding = editor.capabilities.position_encoding
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()
    assert [message for message in editor.messages if message.startswith("Error in server")] == []
    assert client._server.returncode == 0


async def default_editor(tmp_path):
    async with editing(tmp_path) as editor:
        yield editor


def fixed_by_the_command(name, text, folder):
    command = [*COMMAND, "check", "--fix", "--stdin-filename", name]
    return subprocess.run(command, input=text.encode(), cwd=folder, capture_output=True).stdout.decode()


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]
