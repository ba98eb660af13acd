"""What the rules say that an SDK does, seen by running it against the loopback service."""

import json
import textwrap
from pathlib import Path

import pytest

from flake8_interactions import schema
from flake8_interactions.rules import request_keys
from tests.proof.running import run
from tests.sdks import Era, python_sdk

MIGRATION = Path(__file__).parents[2] / "docs" / "migration.md"
BLOCK = {"type": "text", "text": "Hello"}
STEP = {"type": "user_input", "content": [BLOCK]}
MALFORMED = [[[STEP]], STEP, *([{"type": name, "content": "Hello"}] for name in ("user_input", schema.SYSTEM_STEP))]
# The last release with the old client, and the first with the new.
CLIENTS = [(Era.LEGACY, True), ("2.8.0", True), (schema.NEW_CLIENT_VERSION, False), (Era.CURRENT, False)]

PYTHON = """\
import json, os, urllib.request
from google import genai

client = genai.Client()

def create(**settings):
    return client.interactions.create(**{"model": "m", "input": "Hello", **settings})

def received():
    return json.load(urllib.request.urlopen(os.environ["GOOGLE_GEMINI_BASE_URL"] + "/v1/received"))[-1]

def failure(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except Exception as error:
        return type(error).__name__

def show(value):
    print(json.dumps(value))

"""
SCRIPT = """\
import * as genai from "@google/genai";

const ai = new genai.GoogleGenAI({});
const create = (settings) => ai.interactions.create({ model: "m", input: "Hello", ...settings });
const received = async () => (await (await fetch(`${process.env.GOOGLE_GEMINI_BASE_URL}/v1/received`)).json()).at(-1);
const show = (value) => console.log(JSON.stringify(value ?? null));

"""


def shown(program, prelude, code, era):
    program.write_text(prelude + textwrap.dedent(code), encoding="utf-8")
    outcome = run(program, era)
    assert outcome.exit_code == 0, outcome.errors
    return [json.loads(line) for line in outcome.output.splitlines()]


def in_python(folder, code, era=Era.CURRENT):
    """The values that the code shows."""
    return shown(folder / "program.py", PYTHON, code, era)


def in_javascript(folder, code, era=Era.CURRENT):
    return shown(folder / "program.mjs", SCRIPT, code, era)


def test_python_refuses_wrong_keys_and_sends_wrong_settings(tmp_path):
    config = dict.fromkeys(request_keys.IN_CONFIG, 1)
    code = f"""
        show(sorted({{failure(create, **{{key: 1}}) for key in {[*request_keys.AT_TOP]}}}))
        show(sorted({{failure(create, tools=[{{key: {{}}}}]) for key in {[*request_keys.IN_TOOL]}}}))
        show(failure(create, tools=[genai.types.Tool(google_search={{}})]))
        show(failure(client.interactions.get, {schema.FOREIGN_ID_PARAMETER}=create().id))
        create(generation_config={config})
        show(received()["body"]["generation_config"])
        show(sorted(genai.interactions.GenerationConfig.model_fields))
    """
    *failures, sent, declared = in_python(tmp_path, code)
    assert failures == [["TypeError"], ["ValidationError"], "ValidationError", "TypeError"]
    assert sent == config
    assert schema.GENERATION_KEYS.issubset(declared) and config.keys().isdisjoint(declared)


def test_javascript_sends_wrong_keys(tmp_path):
    keys = dict.fromkeys(request_keys.AT_TOP, 1)
    [sent] = in_javascript(tmp_path, f"await create({json.dumps(keys)}); show((await received()).body);")
    assert keys.items() <= sent.items()


def test_a_reply_has_no_field_of_another_api(tmp_path):
    own, counts = [*schema.FOREIGN_FIELDS], [*schema.FOREIGN_USAGE_FIELDS]
    successors = [*schema.FOREIGN_FIELDS.values()], [*schema.FOREIGN_USAGE_FIELDS.values()]
    python = "show([hasattr(reply, name) for name in {}] + [hasattr(reply.usage, name) for name in {}])\n"
    script = "show([...{}.map((name) => name in reply), ...{}.map((name) => name in reply.usage)]);\n"
    for absent, present in (
        in_python(tmp_path, "reply = create()\n" + python.format(own, counts) + python.format(*successors)),
        in_javascript(
            tmp_path, "const reply = await create();" + script.format(own, counts) + script.format(*successors)
        ),
    ):
        assert not any(absent) and all(present)


@pytest.mark.parametrize(("era", "is_old"), CLIENTS)
def test_what_went_with_pythons_old_client(tmp_path, era, is_old):
    code = f"""
        reply = create()
        show([type(getattr(reply, name)).__name__ for name in {sorted(schema.TIMESTAMP_FIELDS)}])
        calls = client.interactions.get, client.interactions.cancel, client.interactions.delete
        show([failure(call, reply.id, extra_body={{}}) == "TypeError" for call in calls])
    """
    expected = ("datetime", False) if is_old else ("str", True)
    assert [set(results) for results in in_python(tmp_path, code, era)] == [{result} for result in expected]


@pytest.mark.parametrize(("era", "refusal"), [(Era.LEGACY, None), (Era.CURRENT, "ValidationError")])
def test_pythons_ways_to_leave_a_parameter_out(tmp_path, era, refusal):
    code = f"""
        from google.genai import _interactions

        for name in {sorted(schema.SENTINELS)}:
            show(failure(create, store=getattr(_interactions, name)))
    """
    assert set(in_python(tmp_path, code, era)) == {refusal}


def test_what_takes_the_place_of_pythons_old_ways(tmp_path):
    code = f"""
        from datetime import datetime

        reply = create()
        show(failure(datetime.fromisoformat, reply.created))
        show(failure(client.interactions.get, reply.id, extra_query={{"a": "b"}}))
        fetched = client.interactions.get(reply.id)
        show([name for name in {sorted(schema.LOST_EVENT_FIELDS)} if not hasattr(fetched, name)])
    """
    assert in_python(tmp_path, code) == [None, None, []]


@pytest.mark.parametrize(("era", "is_old"), CLIENTS)
def test_what_went_with_javascripts_old_client(tmp_path, era, is_old):
    code = f"""
        const promise = create({{ stream: true }});
        const stream = await promise;
        show({sorted(schema.PROMISE_HELPERS)}.map((name) => name in promise));
        show({sorted(schema.STREAM_HELPERS)}.map((name) => name in stream));
        for await (const event of stream);
    """
    assert in_javascript(tmp_path, code, era) == [[is_old] * 2] * 2


@pytest.mark.parametrize(("version", "is_kept"), [("2.8.0", True), (schema.NEW_CLIENT_VERSION, False)])
def test_a_call_has_a_signature_until_the_new_client(tmp_path, version, is_kept):
    code = 'show("signature" in genai.interactions.FunctionCallStep.model_fields)'
    assert in_python(tmp_path, "import google.genai.interactions\n" + code, version) == [is_kept]


def test_what_takes_the_place_of_javascripts_helpers(tmp_path):
    code = """
        show("headers" in (await create()).sdkHttpResponse);
        const aborted = ai.interactions.create({ model: "m", input: "Hello" }, { signal: AbortSignal.abort() });
        show(await aborted.catch((error) => error.constructor.name));
    """
    assert in_javascript(tmp_path, code) == [True, "APIUserAbortError"]


def test_python_refuses_some_results_and_sends_a_tool_item_inside_content(tmp_path):
    code = """
        for result in 3, True, None, ["a"], [{"city": "Lima"}], {"city": "Lima"}, "a", [{"type": "text", "text": "a"}]:
            show(failure(create, input=[{"type": "function_result", "call_id": "a", "name": "f", "result": result}]))
        failure(create, input=[{"type": "model_output", "content": [{"type": "thought", "signature": "c2ln"}]}])
        show(received()["body"]["input"][0]["content"][0]["type"])
    """
    assert in_python(tmp_path, code) == ["ValidationError"] * 5 + [None] * 3 + ["thought"]


def test_python_refuses_malformed_steps_and_javascript_sends_them(tmp_path):
    assert in_python(tmp_path, f"for one in {MALFORMED}: show(failure(create, input=one))") == ["ValidationError"] * 4
    script = f"""
        for (const input of {MALFORMED}) {{
          await create({{ input }}).catch(String);
          show((await received()).body.input);
        }}
    """
    assert in_javascript(tmp_path, script) == MALFORMED


def test_python_knows_no_input_type_of_another_api(tmp_path):
    code = f"""
        from pydantic import TypeAdapter

        for name in {[*schema.FOREIGN_INPUT_TYPES, *schema.FOREIGN_INPUT_TYPES.values()]}:
            item = {{"type": name, "text": "Hello", "call_id": "a", "result": "b"}}
            unions = genai.interactions.Step, genai.interactions.Content
            show(name in [TypeAdapter(union).validate_python(item).type for union in unions])
    """
    assert in_python(tmp_path, code) == [False, False, True, True]


@pytest.mark.parametrize(("era", "version"), [(Era.LEGACY, "v1beta"), ("2.11.0", "v1beta"), (Era.CURRENT, "v1")])
def test_the_default_path_and_who_wraps_bare_blocks(tmp_path, era, version):
    blocks = [{"type": "text", "text": "Hello"}]
    [python] = in_python(tmp_path, f"create(input={blocks})\nshow(received())", era)
    [script] = in_javascript(tmp_path, f"await create({{ input: {blocks} }}); show(await received());", era)
    assert python["path"] == script["path"] == f"/{version}/interactions"
    assert python["body"]["input"] == (blocks if era is Era.LEGACY else [{"type": "user_input", "content": blocks}])
    assert script["body"]["input"] == blocks


def test_each_way_to_set_the_version(tmp_path):
    python = """
        create(api_version="v1beta")
        show(received()["path"])
        client = genai.Client(http_options={"api_version": "v1beta"})
        create()
        show(received()["path"])
    """
    script = """
        await create({ api_version: "v1beta" });
        show((await received()).path);
        for (const options of [{ apiVersion: "v1beta" }, { httpOptions: { apiVersion: "v1beta" } }]) {
          await new genai.GoogleGenAI(options).interactions.create({ model: "m", input: "Hello" });
          show((await received()).path);
        }
    """
    assert in_python(tmp_path, python) + in_javascript(tmp_path, script) == ["/v1beta/interactions"] * 5


@pytest.mark.parametrize("era", Era, ids=lambda era: era.value)
def test_a_failed_call_raises_none_of_the_general_errors(tmp_path, era):
    python = """
        try:
            client.interactions.get("missing")
        except Exception as error:
            show([isinstance(error, genai.errors.APIError), error.status_code])
    """
    script = 'await ai.interactions.get("missing").catch((e) => show([e instanceof genai.ApiError, e.status]));'
    assert in_python(tmp_path, python, era) == in_javascript(tmp_path, script, era) == [[False, 404]]


def test_another_resource_does_raise_the_general_errors(tmp_path):
    python = """
        show(failure(client.models.generate_content, model="m", contents="Hello"))
        try:
            client.interactions.delete("missing")
        except Exception as error:
            show([isinstance(error, genai.errors.APIError), hasattr(error, "code")])
    """
    assert in_python(tmp_path, python) == ["ClientError", [False, False]]
    script = """
        const reply = ai.models.generateContent({ model: "m", contents: "Hello" });
        await reply.catch((error) => show(error instanceof genai.ApiError));
    """
    assert in_javascript(tmp_path, script) == [True]


@pytest.mark.parametrize("version", [schema.FIRST_SHIM_VERSION, Era.CURRENT])
def test_the_shim_exports_the_errors_that_are_raised(tmp_path, version):
    code = """
        from google.genai._interactions import NotFoundError

        try:
            client.interactions.get("missing")
        except NotFoundError as error:
            show(error.status_code)
    """
    assert in_python(tmp_path, code, version) == [404]


def test_the_statuses(tmp_path):
    code = """
        import re

        show(re.findall(r"'(\\w+)'", str(type(create()).model_fields["status"].annotation)))
    """
    [declared] = in_python(tmp_path, code)
    others = "queued", "in_progress", "requires_action", "idle", schema.CONTINUED_STATUS
    assert set(declared) == {*schema.FINAL_STATUSES, *others}


def test_the_environment_can_set_the_version(tmp_path):
    python = """
        os.environ["GOOGLE_GENAI_API_VERSION"] = "v1beta"
        client = genai.Client()
        create()
        show(received()["path"])
    """
    assert in_python(tmp_path, python) == ["/v1beta/interactions"]


@pytest.mark.parametrize(("version", "path"), [("2.34.0", "v1beta"), (schema.FIRST_V1_VERSION, "v1")])
def test_python_goes_to_v1_and_drops_httpx_together(tmp_path, version, path):
    assert in_python(tmp_path, 'create()\nshow(received()["path"])', version) == [f"/{path}/interactions"]
    assert (python_sdk(version) / "httpx").is_dir() == (path == "v1beta")


@pytest.mark.parametrize(
    ("version", "expected"), [("2.2.0", [None, None]), ("2.3.0", ["A", ""]), ("2.4.0", ["A", "A"])]
)
def test_since_when_output_text_works(tmp_path, version, expected):
    code = """
        text = {"type": "model_output", "content": [{"type": "text", "text": "A"}]}
        for steps in [text], [text, {"type": "function_call", "id": "a", "name": "f", "arguments": {}}]:
            reply = create()
            show(getattr(type(reply).model_validate({**reply.model_dump(), "steps": steps}), "output_text", None))
    """
    assert in_python(tmp_path, code, version) == expected


@pytest.mark.parametrize("setting", ["background=True", "automatic_continuation=False"])
def test_some_requests_are_not_continued(tmp_path, setting):
    code = f"""
        events = create(model="long-winded", stream=True, {setting})
        show(sum(event.event_type == "interaction.completed" for event in events))
    """
    assert in_python(tmp_path, code) == [1]


def test_the_guide_quotes_the_errors_that_people_see(tmp_path):
    errors = {
        "create().outputs": "'Interaction' object has no attribute 'outputs'",
        "create().text": "'Interaction' object has no attribute 'text'",
        "create().created.isoformat()": "'str' object has no attribute 'isoformat'",
        "create().updated - create().created": "unsupported operand type(s) for -",
        "create(temperature=0)": "create() got unexpected keyword argument(s)",
        "client.interactions.get('a', extra_body={})": "unexpected keyword argument 'extra_body'",
        "client.interactions.get(interaction_id='a')": "unexpected keyword argument 'interaction_id'",
        "genai.interactions.FunctionCallStep(id='a', name='f', arguments={}).signature": (
            "'FunctionCallStep' object has no attribute 'signature'"
        ),
        "from google.genai.interactions import Turn": "cannot import name 'Turn'",
    }
    code = f"""
        for statement in {[*errors]}:
            try:
                exec(statement)
            except Exception as error:
                show(str(error))
    """
    guide = MIGRATION.read_text(encoding="utf-8")
    for quoted, seen in zip(errors.values(), in_python(tmp_path, code), strict=True):
        assert quoted in seen and f"`{quoted}`" in guide


def test_a_long_reply_is_completed_more_than_once(tmp_path):
    python = """
        for event in create(model="long-winded", stream=True):
            if event.event_type == "interaction.completed":
                show(event.interaction.status)
    """
    script = """
        for await (const event of await create({ model: "long-winded", stream: true })) {
          if (event.event_type === "interaction.completed") show(event.interaction.status);
        }
    """
    assert in_python(tmp_path, python) == in_javascript(tmp_path, script) == [schema.CONTINUED_STATUS, "completed"]


@pytest.mark.parametrize(
    ("version", "is_damaged"), [("2.11.0", True), (schema.RECOMMENDED_VERSIONS["google-genai"], False)]
)
def test_pythons_recommended_floor_does_not_empty_a_result(tmp_path, version, is_damaged):
    code = """
        if not failure(create, input=[{"type": "function_result", "call_id": "a", "result": [{"city": "Lima"}]}]):
            show("Lima" in json.dumps(received()))
    """
    assert (in_python(tmp_path, code, version) == [False]) == is_damaged
