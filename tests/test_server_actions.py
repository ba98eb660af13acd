"""Code actions, applied as an editor applies them."""

import pytest
from lsprotocol import types

from tests.editing import (
    FRAGILE,
    LEGACY,
    LEGACY_SCRIPT,
    MIGRATED,
    PYTHON_CALL,
    SCRIPT_CALL,
    codes,
    default_editor,
    editing,
    fixed_by_the_command,
    notebook,
)

TOP = types.Range(types.Position(0, 0), types.Position(0, 0))
EVERYTHING = types.Range(types.Position(0, 0), types.Position(1000, 0))
LOOP = PYTHON_CALL + 'for output in interaction.outputs:\n    print("😀", output.text, len(interaction.outputs))\n'
HANDLER = """\
for await (const event of await ai.interactions.create({ model: "gemini-3-flash-preview", input: "", stream: true })) {
  if (event.event_type === "content.delta" && event.delta.type === "text") console.log(event.delta.text);
  if (event.event_type === "interaction.complete") console.log("done");
}
"""
# The file, what comes before the finding's line, that line, and the line with its comment.
NOQA_CASES = [
    ("plain.py", PYTHON_CALL, "print(interaction.outputs) \n", "print(interaction.outputs)  # noqa: GIA101\n"),
    ("crlf.py", PYTHON_CALL, "x = interaction.outputs\r\n", "x = interaction.outputs  # noqa: GIA101\r\n"),
    (
        "listed.py",
        PYTHON_CALL,
        "x = interaction.outputs  # noqa: E501 (why)",
        "x = interaction.outputs  # noqa: E501, GIA101 (why)",
    ),
    (
        "continued.py",
        PYTHON_CALL,
        "x = interaction.outputs \\\n    + []\n",
        "x = interaction.outputs \\\n    + []  # noqa: GIA101\n",
    ),
    (
        "string.py",
        PYTHON_CALL,
        'print(interaction.outputs, """a\nb""")\n',
        'print(interaction.outputs, """a\nb""")  # noqa: GIA101\n',
    ),
    ("plain.ts", SCRIPT_CALL, "use(interaction.outputs);\n", "use(interaction.outputs); // noqa: GIA101\n"),
    (
        "template.js",
        SCRIPT_CALL,
        "use(`${interaction.outputs}\n`);\n",
        "use(`${interaction.outputs /* noqa: GIA101 */}\n`);\n",
    ),
    (
        "text.jsx",
        SCRIPT_CALL,
        "use(<p>{interaction.outputs}\n</p>);\n",
        "use(<p>{interaction.outputs /* noqa: GIA101 */}\n</p>);\n",
    ),
]


editor = pytest.fixture(default_editor, name="editor")


async def test_the_quick_fix_is_preferred_and_mends_the_buffer(editor):
    (diagnostic,) = await editor.open("app.py", LEGACY)
    fix, noqa = await editor.actions("app.py", diagnostic.range, ["quickfix"])
    assert (fix.is_preferred, noqa.is_preferred, codes(fix.diagnostics)) == (True, False, ["GIA101"])
    assert "unsafe" not in fix.title
    assert await editor.apply(fix) == [MIGRATED]
    assert await editor.actions("app.py", TOP, ["quickfix"]) == []
    assert await editor.actions("app.py", diagnostic.range, ["refactor"]) == []
    assert await editor.actions("never-opened.py", TOP) == []


async def test_an_action_is_for_the_text_that_was_just_typed(editor):
    await editor.open("app.py", LEGACY)
    editor.type("app.py", "\n\n" + LEGACY)
    fix, *_ = await editor.actions("app.py", EVERYTHING)
    assert await editor.apply(fix) == ["\n\n" + MIGRATED]


async def test_an_unsafe_fix_is_labelled_and_never_part_of_fix_all(editor, tmp_path):
    (tmp_path / ".flake8-interactions.toml").write_text("unsafe-fixes = true")
    await editor.open("app.py", FRAGILE)
    fix, _noqa = await editor.actions("app.py", EVERYTHING)
    assert fix.title.endswith("(unsafe)")
    assert not fix.is_preferred
    assert await editor.apply(fix) == [MIGRATED]
    safe = "print(interaction.outputs[-1].text)\n"
    await editor.change("app.py", FRAGILE + safe)
    (fix_all,) = await editor.actions("app.py", TOP, ["source.fixAll"])
    assert await editor.apply(fix_all) == [FRAGILE + "print(interaction.output_text)\n"]


async def test_the_idiom_is_offered_beside_the_exact_form(editor):
    await editor.open("app.py", PYTHON_CALL + "save(interaction.outputs[-1].text)\n")
    exact, idiom, _noqa = await editor.actions("app.py", EVERYTHING, ["quickfix"])
    assert (exact.title, exact.is_preferred) == ("GIA101: Rebuild the flat list from `steps`", True)
    assert (idiom.title, idiom.is_preferred) == ("GIA101: Read `output_text` (unsafe)", False)
    assert await editor.apply(idiom) == [PYTHON_CALL + "save(interaction.output_text)\n"]


async def test_a_fix_that_findings_share_is_offered_once(editor):
    assert codes(await editor.open("app.mjs", SCRIPT_CALL + HANDLER)) == ["GIA201", "GIA201"]
    (fix,) = [action for action in await editor.actions("app.mjs", EVERYTHING) if action.is_preferred]
    assert len(fix.diagnostics) == 2
    assert await editor.change("app.mjs", *await editor.apply(fix)) == []


@pytest.mark.parametrize("capabilities", [None, types.ClientCapabilities()], ids=["resolving", "minimal"])
async def test_fix_all_gives_what_the_command_gives(tmp_path, capabilities):
    texts = {"loop.py": LOOP, "crlf.py": "\ufeff" + LOOP.replace("\n", "\r\n"), "app.ts": LEGACY_SCRIPT + HANDLER}
    async with editing(tmp_path, capabilities) as editor:
        for name, text in texts.items():
            await editor.open(name, text)
            (fix_all,) = await editor.actions(name, TOP)
            assert (fix_all.edit is None) == (capabilities is None)
            assert await editor.apply(fix_all) == [fixed_by_the_command(name, text, tmp_path)]


async def test_fixes_reach_code_within_other_files(editor, tmp_path):
    texts = {
        "page.html": f'<p>é</p>\n<script type="module">\n{LEGACY_SCRIPT}</script>\n',
        "guide.md": "".join(f"> {line}\n" for line in f"```python\n{LOOP}```".splitlines()),
        "as-json.ipynb": notebook(PYTHON_CALL, LOOP.removeprefix(PYTHON_CALL)),
    }
    for name, text in texts.items():
        first, *_ = await editor.open(name, text)
        fix, *_, fix_all = await editor.actions(name, first.range)
        assert await editor.apply(fix_all) == [fixed_by_the_command(name, text, tmp_path)], name
        remaining = await editor.change(name, *await editor.apply(fix))
        assert len(remaining) < text.count("interaction.outputs"), name


async def test_the_noqa_comment_goes_where_it_is_a_comment(editor):
    for name, head, before, after in NOQA_CASES:
        (diagnostic,) = await editor.open(name, head + before)
        (noqa,) = [action for action in await editor.actions(name, diagnostic.range) if "noqa" in action.title]
        assert await editor.apply(noqa) == [head + after]
        assert await editor.change(name, head + after) == []


async def test_a_manifest_gets_a_noqa_comment_only_if_it_has_comments(editor, tmp_path):
    (tmp_path / "app.py").write_text(MIGRATED)
    (tmp_path / "app.mjs").write_text(SCRIPT_CALL)
    texts = {
        "requirements.txt": "google-genai==1.60.0\n",
        "package.json": '{"dependencies": {"@google/genai": "^1.4.0"}}',
    }
    titles = {}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
        assert codes(await editor.open(name, text)) == ["GIA502"]
        titles[name] = ["noqa" in action.title for action in await editor.actions(name, EVERYTHING)]
    assert titles == {"requirements.txt": [False, True], "package.json": [False]}


async def test_a_file_that_cannot_be_checked_has_no_actions(editor):
    assert codes(await editor.open("app.py", LEGACY + "#" * 5_000_000)) == ["GIA001"]
    assert await editor.actions("app.py", EVERYTHING) == []
