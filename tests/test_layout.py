"""A file that a formatter accepted is still accepted after `--fix`."""

import subprocess
import sys
from textwrap import dedent

import pytest

from flake8_interactions.engine import Options
from flake8_interactions.fixer import fix
from flake8_interactions.sources.project import Project
from tests import sdks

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
    ],
    ids=["ruff", "ruff-wide", "prettier", "prettier-wide"],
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


def test_no_line_is_broken_inside_a_template(tmp_path):
    code = """
        const reply = await ai.interactions.create({ model: "gemini", input: "Hi" });
        console.log(`The reply (all of it, as it came) has ${reply.outputs.length} items
        and (no more, no less).`);
    """
    after = fixed(tmp_path / "app.mjs", SCRIPT.partition("export")[0] + dedent(code))
    assert "(`The reply (all of it, as it came) has ${flattenSteps(reply.steps).length} items\n" in after


def test_a_long_indented_run_of_lines_takes_no_time(tmp_path):
    run = "values = (\n" + "        1,\n" * 60 + "        (\n            2,\n        ),\n)\n"
    assert fixed(tmp_path / "app.py", PYTHON + run).endswith(run)
