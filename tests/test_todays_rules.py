"""The fixes of the rules about today's service, and the findings that depend on the installed SDK."""

import pytest

from flake8_interactions.findings import Applicability
from tests.containers import findings_in
from tests.editing import PYTHON_CALL
from tests.expectations import lint

SAFE, UNSAFE = Applicability.SAFE, Applicability.UNSAFE
CLIENT = 'import { GoogleGenAI } from "@google/genai"; const ai = new GoogleGenAI({ apiVersion: "v1" });\n'
BLOCKS = '[{ type: "text", text }]'
WRAPPED = f'[{{ type: "user_input", content: {BLOCKS} }}]'


def create(settings):
    return f"(await ai.interactions.create({{ {settings} }}))"


def through_wrapper(value):
    return f"const ask = (rest) => ai.interactions.create({{ model, ...rest }}); ask({{ input: {value} }});"


@pytest.mark.parametrize(
    ("before", "after", "applicability"),
    [
        (create('model: "models/gemini-2.0-flash", input'), create('model: "models/gemini-3.6-flash", input'), UNSAFE),
        (create("model, contents"), create("model, input: contents"), UNSAFE),
        (create("model, input, contents"), None, None),
        (create("model, input, temperature"), None, None),
        (create("model, input") + ".text", create("model, input") + ".output_text", UNSAFE),
        (create("model, input") + ".candidates[0]", None, None),
        (create(f"model, input: {BLOCKS}"), create(f"model, input: {WRAPPED}"), SAFE),
        (through_wrapper(BLOCKS), through_wrapper(WRAPPED), UNSAFE),
        (create(f'model, input: text ? {BLOCKS} : "Hello"'), None, None),
    ],
)
def test_fix(before, after, applicability):
    [finding] = lint("app.mjs", CLIENT + before, fixes=True)
    assert (finding.fix and finding.fix.applicability) == applicability
    if finding.fix:
        for edit in reversed(finding.fix.edits):
            before = before[: edit.location.start.column - 1] + edit.text + before[edit.location.end.column - 1 :]
        assert before == after
        assert lint("app.mjs", CLIENT + after) == []


@pytest.mark.parametrize(
    ("code", "reported_on"),
    [
        ("from google.genai._interactions.types import Interaction", {"2.11.0", "2.34.0", "3.12.0"}),
        ("from google.genai.interactions import step_delta", {"2.11.0", "2.34.0", "3.12.0"}),
        ("from google.genai.interactions import content_delta", {"2.8.0", "2.11.0", "2.34.0", "3.12.0"}),
        ("from google.genai._interactions import RateLimitError", {"2.11.0"}),
        ("[s.signature for s in interaction.steps if s.type == 'function_call']", {"2.11.0", "2.34.0", "3.12.0"}),
        ("client.interactions.create(model='gemini-pro-latest', input='Hello')", {"3.12.0"}),
    ],
)
@pytest.mark.parametrize("form", ["google-genai=={}", "google-genai>=2.4,<={}"])
def test_code_is_judged_by_the_version_that_would_be_installed(code, reported_on, form):
    versions = ("2.8.0", "2.11.0", "2.34.0", "3.12.0")
    projects = {
        version: {"app.py": PYTHON_CALL + code, "requirements.txt": form.format(version)} for version in versions
    }
    assert {version for version, files in projects.items() if findings_in(files)} == reported_on
