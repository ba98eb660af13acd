"""A file that a formatter accepted is still accepted after `--fix`."""

import re
import subprocess
import sys
from textwrap import dedent

import pytest

from flake8_interactions.engine import Options
from flake8_interactions.fixer import fix
from flake8_interactions.layout import scripts
from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax.parsing import count_errors
from tests import sdks
from tests.expectations import SINGLE_FILES

PYTHON = """\
from google import genai

client = genai.Client()


def chat(question, schema, history):
    reply = client.interactions.create(
        model="gemini", input=[{"role": "user", "content": f"Answer {question}"}]
    )
    turns = [{"role": "user", "content": "What are the largest cities in Spain?"}]
    turns.append({"role": "user", "content": "And which of them is the oldest?"})
    answer = client.interactions.create(
        model="gemini",
        input=turns,
        response_mime_type="application/json",
        response_format={
            "type": "object",
            "properties": {"city": {"type": "string"}},
        },
    )
    if (
        hasattr(reply, "outputs")
        and reply.outputs
        and len(history) > 1
        and question != "nothing"
    ):
        show(reply.outputs[0].text)
    texts = [item.text for item in answer.outputs if item.type == "text" and item.text]
    seen = [{"role": "user", "content": "hi"}]
    history.save(seen)
    return client.interactions.create(model="gemini-2.5-flash", input=seen), texts
"""
SCRIPT = """\
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

export async function chat(question: string, verbose: boolean) {
  const turns = [{ role: "user", content: "What are the largest cities?" }];
  turns.push({ role: "user", content: `And which is the oldest? ${question}` });
  const reply = await ai.interactions.create({
    model: "gemini",
    input: turns,
    response_mime_type: "application/json",
    response_format: {
      type: "object",
    },
  });
  if (verbose) console.log("The number of items is", reply.outputs?.length);
}

export async function count(input: string) {
  const reply: any = await ai.interactions.create({ model: "gemini", input });
  const description = input.length > 100 ? reply.outputs.length : "too short";
  return description;
}
"""


STREAMS = {
    "py": """\
from google import genai

client = genai.Client()
for event in client.interactions.create(model="gemini-2.5-flash", input="Hello", stream=True):
    if event.event_type == "content.delta" and event.delta.type == "function_call":
        print(event.delta.name)
print(client.interactions.create(model="gemini-2.5-flash", input="Name a river, please.").outputs[-1].text)
""",
    "mjs": """\
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
for await (const event of await ai.interactions.create({ model: "gemini-2.5-flash", input: "Hello", stream: true })) {
  if (event.event_type === "content.delta" && event.delta.type === "function_call") console.log(event.delta.name);
}
const reply = await ai.interactions.create({ model: "gemini", input: "Hi" });
console.log(reply.outputs?.map((o) => (o.type === "text" ? o.text : "")).join(""));
export const last = (await ai.interactions.create({ model: "gemini-2.5-flash", input: "Hello there" })).outputs[0];
""",
}


def fixed(path, text):
    path.write_text(text, encoding="utf-8")
    outcome = fix(Project({str(path): text}), [str(path)], Options())
    assert not outcome.result.findings
    return outcome.project.content(str(path))


def formatted(path, text):
    if path.suffix == ".py":
        command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", path.name]
    else:
        command = [sdks.prettier(), "--stdin-filepath", path.name]
    return subprocess.run(command, input=text, cwd=path.parent, capture_output=True, check=True, text=True).stdout


@pytest.mark.parametrize(
    ("name", "text", "settings"),
    [
        ("app.py", PYTHON, {}),
        ("app.py", PYTHON, {"ruff.toml": "line-length = 100\n"}),
        ("app.ts", SCRIPT, {}),
        ("app.ts", SCRIPT, {".prettierrc": '{"printWidth": 100, "singleQuote": true}'}),
        ("app.ts", SCRIPT, {".prettierrc": '{"trailingComma": "none", "semi": false, "useTabs": false}'}),
        ("app.py", STREAMS["py"], {}),
        ("app.mjs", STREAMS["mjs"], {}),
    ],
    ids=["ruff", "ruff-wide", "prettier", "prettier-wide", "prettier-bare", "ruff-chains", "prettier-chains"],
)
def test_a_formatted_file_stays_formatted(name, text, settings, tmp_path):
    for file, content in settings.items():
        (tmp_path / file).write_text(content, encoding="utf-8")
    path = tmp_path / name
    after = fixed(path, formatted(path, text))
    assert after == formatted(path, after)


def test_a_file_with_long_lines_of_its_own_is_not_wrapped(tmp_path):
    after = fixed(tmp_path / "app.py", PYTHON + f"start({', '.join(['setting'] * 12)})\n")
    assert len(next(line for line in after.splitlines() if "turns.append" in line)) > 88


def test_an_unformatted_file_keeps_all_but_the_lines_that_grow_too_long(tmp_path):
    start = "from google import genai\ndef f( c,q ):\n  x=[1 ,2]\n  c.interactions.create("
    after = fixed(tmp_path / "app.py", start + "model='gemini', input=[{'role': 'user', 'content': 'Hi'}])\n")
    assert after.startswith(start + "\n    model='gemini',")
    assert max(map(len, after.splitlines())) <= 88


def test_a_block_with_an_indentation_of_its_own_keeps_it(tmp_path):
    start = "from google import genai\nif x:\n    y = 1\ndef f(c):\n  z = 2\n  c.interactions.create("
    after = fixed(tmp_path / "app.py", start + "model='gemini', input=[{'role': 'user', 'content': 'Hi'}])\n")
    assert after.startswith(start)


@pytest.mark.parametrize("width", [30, 80])
def test_only_the_layout_of_a_script_changes(width):
    def words(code):
        return re.sub(r"[\s,;()]", "", code)

    paths = [path for path in SINGLE_FILES if path.suffix in (".mjs", ".ts")]
    changed = 0
    for path in paths:
        [snippet] = open_document(str(path), path.read_text(encoding="utf-8")).snippets
        after = scripts.formatted(snippet, set(range(snippet.code.count("\n"))), width, "all")
        assert words(after) == words(snippet.code), path
        assert count_errors(snippet._replace(code=after)) <= count_errors(snippet), path
        changed += after != snippet.code
    assert changed > len(paths) / 2


@pytest.mark.parametrize(
    "code",
    [
        "const pickTheRightLabelForIt = (kind) => ({ a: 1 }[kind] ? r.outputs.length : 0);",
        "items.filter(Boolean).slice(0, r.outputs.length).forEach((item) => {\n"
        "  send(`\\`\\`\\`json\n  \\`\\`\\``);\n});",
        '// @ts-expect-error\nconsole.log("The number of items in the reply is", missing, r.outputs.length);',
        'console.log("The number of the items in the reply is", x, r.outputs.length); // noqa: GIA105',
    ],
)
def test_no_layout_changes_the_meaning_or_parts_a_comment_from_its_code(code, tmp_path):
    start = (
        SCRIPT.partition("export")[0] + 'const r = await ai.interactions.create({ model: "gemini", input: "Hi" });\n'
    )
    after = fixed(tmp_path / "app.mjs", start + code + "\n")
    expected = code.replace("r.outputs", "flattenSteps(r.steps)")
    assert expected in after or expected.replace("=> (", "=>\n  (") in after


def test_line_ends_stay_whatever_ruff_is_told(tmp_path):
    (tmp_path / "ruff.toml").write_text('[format]\nline-ending = "cr-lf"\n')
    assert "\r" not in fixed(tmp_path / "app.py", PYTHON)


def test_no_line_is_broken_inside_a_template(tmp_path):
    code = """
        const reply = await ai.interactions.create({ model: "gemini", input: "Hi" });
        console.log(`The reply (all of it, as it came) has ${reply.outputs.length} items
        and (no more, no less).`);
    """
    after = fixed(tmp_path / "app.mjs", SCRIPT.partition("export")[0] + dedent(code))
    assert "(`The reply (all of it, as it came) has ${flattenSteps(reply.steps).length} items\n" in after


@pytest.mark.parametrize("depth", [30, 500])
def test_deeply_nested_calls_take_no_time(depth, tmp_path):
    code = SCRIPT.partition("export")[0] + 'const r = await ai.interactions.create({ model: "gemini", input: "Hi" });\n'
    assert "flattenSteps(r.steps)" in fixed(tmp_path / "app.mjs", code + "f([\n" * depth + "r.outputs" + "])\n" * depth)


def test_a_long_indented_run_of_lines_takes_no_time(tmp_path):
    run = "values = (\n" + "        1,\n" * 60 + "        (\n            2,\n        ),\n)\n"
    assert fixed(tmp_path / "app.py", PYTHON + run).endswith(run)
