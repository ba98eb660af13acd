"""What the rules say that an SDK does, seen by running it against the loopback service."""

import json
import textwrap

import pytest

from flake8_interactions import schema
from flake8_interactions.rules import request_keys
from tests.proof.running import run
from tests.sdks import Era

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


@pytest.mark.parametrize("era", Era, ids=lambda era: era.value)
def test_what_went_with_pythons_old_client(tmp_path, era):
    code = f"""
        from google.genai import _interactions

        reply = create()
        show([type(getattr(reply, name)).__name__ for name in {sorted(schema.TIMESTAMP_FIELDS)}])
        calls = client.interactions.get, client.interactions.cancel
        show([failure(call, reply.id, extra_body={{}}) for call in calls])
        show([failure(create, store=getattr(_interactions, name)) for name in {sorted(schema.SENTINELS)}])
    """
    expected = ("datetime", None, None) if era is Era.LEGACY else ("str", "TypeError", "ValidationError")
    assert [set(results) for results in in_python(tmp_path, code, era)] == [{result} for result in expected]


@pytest.mark.parametrize("era", Era, ids=lambda era: era.value)
def test_what_went_with_javascripts_old_client(tmp_path, era):
    code = f"""
        const promise = create({{ stream: true }});
        const stream = await promise;
        show({sorted(schema.PROMISE_HELPERS)}.map((name) => name in promise));
        show({sorted(schema.STREAM_HELPERS)}.map((name) => name in stream));
        for await (const event of stream);
    """
    assert in_javascript(tmp_path, code, era) == [[era is Era.LEGACY] * 2] * 2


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


@pytest.mark.parametrize(("era", "version"), [(Era.LEGACY, "v1beta"), (Era.CURRENT, "v1")])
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
