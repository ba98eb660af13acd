"""Diagnostics and hovers, from a real server process."""

import json
import re
import subprocess
import sys
from fnmatch import fnmatch

import pytest
from lsprotocol import types

from flake8_interactions.manual import page
from flake8_interactions.rules import all_rules
from flake8_interactions.sources.manifest_names import FORMATS
from tests.editing import (
    COMMAND,
    FRAGILE,
    LEGACY,
    LEGACY_SCRIPT,
    MIGRATED,
    PATIENCE,
    PYTHON_CALL,
    codes,
    default_editor,
    editing,
    notebook,
)

HELPER = "def answer(reply):\n    return reply.outputs[-1].text\n"
CALLER = PYTHON_CALL + "from helper import answer\nprint(answer(interaction))\n"


editor = pytest.fixture(default_editor, name="editor")


async def test_a_diagnostic_has_its_token_severity_and_origin(editor):
    (error,) = await editor.open("app.py", LEGACY)
    assert (error.code, error.source, error.severity) == ("GIA101", "flake8-interactions", 1)
    assert editor.text_at("app.py", error.range) == "outputs"
    (origin,) = error.related_information
    assert origin.message == "The value was returned by the call"
    assert (origin.location.uri, origin.location.range.start.line) == (editor.uri("app.py"), 3)
    (warning,) = await editor.change("app.py", FRAGILE)
    assert (warning.code, warning.severity) == ("GIA102", types.DiagnosticSeverity.Warning)
    assert await editor.change("app.py", MIGRATED) == []


async def test_each_kind_of_code_is_served(editor):
    documents = {
        ("a b#ü.mjs", ""): LEGACY_SCRIPT,
        ("app.tsx", ""): LEGACY_SCRIPT,
        ("script-without-suffix", "python"): LEGACY,
        ("untitled:Untitled-1", "typescript"): LEGACY_SCRIPT,
    }
    for (name, language), text in documents.items():
        found = await editor.open(name, text, language)
        assert [editor.text_at(name, diagnostic.range) for diagnostic in found] == ["outputs"], name
    assert await editor.open("notes.rst", LEGACY, "rst") == []


async def test_code_within_other_files_is_served(editor):
    documents = {
        "App.vue": f"<template><p/></template>\n<script setup>\n{LEGACY_SCRIPT}</script>\n",
        "guide.md": "- Ask:\n\n  ```python\n" + "".join(f"  {line}\n" for line in LEGACY.splitlines()) + "  ```\n",
        "as-json.ipynb": notebook(PYTHON_CALL, 'x = "\\\\ 😀"\nprint("é\t😀", interaction.outputs[-1].text)'),
    }
    for name, text in documents.items():
        found = await editor.open(name, text)
        assert [editor.text_at(name, diagnostic.range) for diagnostic in found] == ["outputs"], name


async def test_a_manifest_is_served(editor, tmp_path):
    (tmp_path / "app.py").write_text(MIGRATED)
    (tmp_path / "requirements.txt").write_text("google-genai>=2.4\n")
    assert codes(await editor.open("requirements.txt", "google-genai==1.60.0\n")) == ["GIA502"]
    assert await editor.change("requirements.txt", "google-genai>=2.4\n") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_ranges_count_in_the_negotiated_encoding(tmp_path, encoding):
    capabilities = types.ClientCapabilities(general=types.GeneralClientCapabilities(position_encodings=[encoding]))
    read = 'print("é😀\u2028\f", interaction.outputs[-1].text)\n'
    one_line = "\ufeff" + LEGACY_SCRIPT.replace("\n", " ")
    async with editing(tmp_path, capabilities) as editor:
        assert editor.encoding == encoding
        texts = {
            f"app{len(end)}{ord(end[0])}.py": f"\f\n{PYTHON_CALL}{read}".replace("\n", end)
            for end in ("\n", "\r\n", "\r")
        }
        for name, text in {**texts, "marked.js": one_line}.items():
            (diagnostic,) = await editor.open(name, text)
            assert editor.text_at(name, diagnostic.range) == "outputs", name


async def test_hover_shows_the_rules_page(editor):
    (diagnostic,) = await editor.open("app.py", LEGACY)

    async def hover(name, position):
        return await editor.client.text_document_hover_async(types.HoverParams(editor.identifier(name), position))

    shown = await hover("app.py", diagnostic.range.start)
    assert (shown.contents.value, shown.range) == (page(all_rules()["GIA101"]), diagnostic.range)
    assert await hover("app.py", types.Position(0, 0)) is None
    assert await hover("app.py", types.Position(900, 900)) is None
    assert await hover("never-opened.py", types.Position(0, 0)) is None


async def test_hover_says_why_a_fix_is_unsafe(editor):
    (diagnostic,) = await editor.open(
        "app.py", PYTHON_CALL + "items = interaction.outputs\nitems.append(interaction)\n"
    )
    asked = types.HoverParams(editor.identifier("app.py"), diagnostic.range.start)
    shown = await editor.client.text_document_hover_async(asked)
    assert re.match(r"\*\*GIA101: The fix is unsafe:\*\* the list is changed .* line 6\)", shown.contents.value)


async def test_a_broken_buffer_replaces_the_diagnostics(editor):
    await editor.open("app.py", LEGACY)
    assert codes(await editor.change("app.py", LEGACY + "def half(typed,\n")) == ["GIA101"]
    assert codes(await editor.change("app.py", LEGACY + "# \ud83d\0\n")) == ["GIA101"]
    assert await editor.change("app.py", "") == []
    too_deep = LEGACY + "".join(" " * depth + "if x:\n" for depth in range(600))
    assert codes(await editor.change("app.py", too_deep)) == ["GIA001"]
    assert codes(await editor.change("app.py", LEGACY + "#" * 5_000_000)) == ["GIA001"]
    assert codes(await editor.change("app.py", LEGACY)) == ["GIA101"]
    assert editor.messages == []


async def test_a_burst_of_edits_is_coalesced(editor):
    await editor.open("app.py", MIGRATED)
    for lines in range(200):
        editor.type("app.py", "\n" * lines + LEGACY)
    (diagnostic,) = await editor.diagnostics("app.py")
    assert diagnostic.range.start.line == 199 + 4
    assert len(editor.published) < 200


async def test_closing_a_file_clears_it_even_with_an_edit_pending(editor):
    await editor.open("app.py", LEGACY)
    editor.type("app.py", "\n" + LEGACY)
    editor.close("app.py")
    await editor.open("other.py", LEGACY)
    assert await editor.diagnostics("app.py") == []
    assert codes(await editor.open("app.py", LEGACY)) == ["GIA101"]


async def test_settings_and_noqa_apply(editor, tmp_path):
    settings = tmp_path / "pyproject.toml"
    settings.write_text('[tool.flake8-interactions]\nignore = ["GIA102"]\nexclude = ["vendor"]\n')
    assert await editor.open("app.py", FRAGILE) == []
    assert await editor.open("vendor/old.py", LEGACY) == []
    assert await editor.open("quiet.py", LEGACY.rstrip() + "  # noqa: GIA101\n") == []
    settings.write_text("[tool.flake8-interactions]\n")
    editor.save("quiet.py")
    assert await editor.diagnostics("app.py", ["GIA102"])


async def test_bad_settings_are_reported_once_and_the_defaults_apply(editor, tmp_path):
    settings = tmp_path / ".flake8-interactions.toml"
    settings.write_text("select = [")
    assert codes(await editor.open("app.py", LEGACY)) == ["GIA101"]
    assert codes(await editor.open("other.py", FRAGILE)) == ["GIA102"]
    assert await editor.change("app.py", MIGRATED) == []
    (message,) = editor.messages
    assert str(settings) in message
    settings.write_text('select = ["GIA2"]')
    assert await editor.change("app.py", LEGACY) == []


async def test_other_open_buffers_count_as_the_projects_files(editor, tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)
    (tmp_path / "app.py").write_text("")
    assert await editor.open("helper.py", HELPER) == []
    await editor.open("app.py", CALLER)
    (diagnostic,) = await editor.diagnostics("helper.py", ["GIA101"])
    assert diagnostic.related_information[0].location.uri == editor.uri("app.py")
    editor.close("app.py")
    assert await editor.diagnostics("helper.py", []) == []


async def test_a_saved_buffer_still_counts_once_it_is_closed(editor, tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)
    (tmp_path / "app.py").write_text("")
    await editor.open("helper.py", HELPER)
    await editor.open("app.py", CALLER)
    editor.save("app.py")
    editor.close("app.py")
    assert codes(await editor.change("helper.py", "\n" + HELPER)) == ["GIA101"]


async def test_a_change_on_disk_reaches_the_open_files(editor, tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)
    assert await editor.open("helper.py", HELPER) == []
    assert [registration.method for registration in editor.registrations] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    (tmp_path / "app.py").write_text(CALLER)
    created = types.FileEvent(editor.uri("app.py"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([created]))
    (diagnostic,) = await editor.diagnostics("helper.py", ["GIA101"])
    assert diagnostic.related_information[0].location.range.start.line == 3


async def test_every_manifest_is_watched(editor):
    await editor.open("app.py", "")
    (registration,) = editor.registrations
    patterns = [
        watcher["globPattern"].removesuffix("}").split("{") for watcher in registration.register_options["watchers"]
    ]
    globs = [head + choice for head, choices in patterns for choice in choices.split(",")]
    names = [*FORMATS, "requirements/dev.in", "pylock.dev.toml", "tsconfig.app.json", "page.astro"]
    assert [name for name in names if not any(fnmatch(f"a/{name}", glob) for glob in globs)] == []


async def test_an_included_file_and_a_broken_notebook(editor, tmp_path):
    for name, text in {"app.py": LEGACY, "requirements.txt": "-r pins.txt", "pins.txt": ""}.items():
        (tmp_path / name).write_text(text)
    assert codes(await editor.open("pins.txt", "google-genai<2")) == ["GIA502"]
    assert await editor.open("notes.txt", "google-genai<2") == []
    broken = notebook(LEGACY).replace('"nbformat":', "")
    (diagnostic,) = await editor.open("a.ipynb", broken)
    assert broken.splitlines()[diagnostic.range.start.line].strip() == "4,"


def test_messages_that_are_out_of_turn():
    document = {"textDocument": {"uri": "file:///a.py", "languageId": "python", "version": 1, "text": LEGACY}}
    opening = {"method": "textDocument/didOpen", "params": document}
    start, stop = {"method": "initialize", "params": {"capabilities": {}}}, {"method": "shutdown"}
    messages = [opening, {"id": 1, **stop}, {"id": 2, **start}, {"id": 3, **start}, {"id": 4, **stop}]
    messages += [opening, {"id": 5, **stop}, {"method": "exit"}]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages)
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    result = subprocess.run([*COMMAND, "server"], input=sent, capture_output=True, timeout=PATIENCE)
    replies = [*map(json.loads, re.split(rb"(?s)Content-Length:.*?\r\n\r\n", result.stdout)[1:])]
    errors = {reply.get("id"): reply.get("error", {}).get("code") for reply in replies}
    assert (errors, result.returncode, result.stderr) == ({1: -32002, 2: None, 3: -32600, 4: None, 5: -32600}, 0, b"")


def test_the_server_ends_when_the_editor_goes_away():
    result = subprocess.run([*COMMAND, "server", "--stdio"], input=b"", capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (1, b"", b"")


def test_the_server_does_not_import_the_command():
    program = "import sys, flake8_interactions.server.protocol; print('flake8_interactions.cli' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
