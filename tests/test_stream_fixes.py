"""The fixes of streamed tool calls and of test doubles. tests/proof runs the safe ones on the real SDKs."""

import json
import subprocess
import sys
from textwrap import dedent
from unittest import mock

import pytest

from tests.expectations import lint
from tests.test_fixes import EDIT, PREAMBLES, WRITINGS, codes, fixed, fixed_files, reasons

STREAM = 'client.interactions.create(model="m", input="q", tools=[{"type": "function", "name": "f"}], stream=True)'
SCRIPT_STREAM = 'await ai.interactions.create({ model: "m", input: "q", stream: true })'
IS_CALL = 'e.event_type == "content.delta" and e.delta.type == "function_call"'
IS_SCRIPT_CALL = 'e.event_type === "content.delta" && e.delta.type === "function_call"'
LINES = """\
import json
import urllib.request

seen = []
for line in urllib.request.urlopen("https://generativelanguage.googleapis.com/v1beta/interactions?alt=sse"):
    e = json.loads(line)
"""


def program(language, code):
    code = dedent(code).replace("STREAM", STREAM if language == "py" else SCRIPT_STREAM)
    return PREAMBLES[language] + code.replace("IS_CALL", IS_CALL if language == "py" else IS_SCRIPT_CALL)


def start(index, name, **arguments):
    step = {"type": "function_call", "id": name, "name": name, "arguments": arguments}
    return {"event_type": "step.start", "index": index, "step": step}


def fragment(index, text):
    return {"event_type": "step.delta", "index": index, "delta": {"type": "arguments_delta", "arguments": text}}


def stop(index):
    return {"event_type": "step.stop", "index": index}


# Parallel calls that stop out of order, one without arguments, one that has them at its start, and one cut short.
CALLS = [
    *(start(0, "slow"), start(1, "quick"), fragment(0, '{"n"'), fragment(1, '{"n": 1}'), stop(1)),
    *(fragment(0, ": 0}"), stop(0), start(2, "bare"), stop(2), start(3, "early", n=3), stop(3)),
    *(start(4, "cut"), fragment(4, '{"n"'), {"event_type": "interaction.completed"}),
]
ARGUMENTS = [{"n": 0}, {"n": 1}, {}, {"n": 3}]


@pytest.mark.parametrize(
    ("test", "value", "is_safe", "expected"),
    [
        ('"content.delta" and e["delta"]["type"] == "function_call"', 'e["delta"]["arguments"]', True, ARGUMENTS),
        ('"step.start" and e["step"]["type"] == "function_call"', 'e["step"]["arguments"]', False, ARGUMENTS),
        (
            '"step.delta" and e["delta"]["type"] == "arguments_delta"',
            'json.loads(e["delta"]["arguments"])',
            False,
            ARGUMENTS[:2],
        ),
    ],
    ids=["GIA204", "GIA206", "GIA205"],
)
def test_the_branch_runs_once_for_each_call_in_order(test, value, is_safe, expected):
    before = f'{LINES}    if e["event_type"] == {test}:\n        seen.append({value})\n'
    after, names = fixed("app.py", before, unsafe=True), {}
    with mock.patch("urllib.request.urlopen", return_value=map(json.dumps, CALLS)):
        exec(after, names)
    assert names["seen"] == expected
    assert not reasons("app.py", after)
    assert fixed("app.py", before) == (after if is_safe else before)


SAFE = {
    "comprehension.py": "calls = [e.delta.arguments for e in ⟦STREAM⟶join_tool_calls(STREAM)⟧ if IS_CALL]",
    "enumerated.py": """
        for n, e in enumerate(⟦STREAM⟶join_tool_calls(STREAM)⟧):
            if IS_CALL:
                print(e.delta.name)
    """,
    "name-is-taken.py": """
        join_tool_calls = True
        for e in ⟦STREAM⟶join_tool_calls2(STREAM)⟧:
            if IS_CALL:
                print(e.delta.name)
    """,
    "by-its-fields.py": """
        for e in ⟦STREAM⟶join_tool_calls(STREAM)⟧:
            if e.event_type == "content.delta" and hasattr(e.delta, "name"):
                print(e.delta.name)
    """,
    "callback.mjs": """
        async function each(handle) {
          for await (const event of ⟦STREAM⟶joinToolCalls(STREAM)⟧) handle(event);
        }
        await each((e) => {
          if (IS_CALL) console.log(e.delta.name);
        });
    """,
    "predicate.ts": """
        function isDelta(
          e: Interactions.InteractionSSEEvent⟦⟶ | ToolCallEvent⟧,
        ): e is Interactions.⟦ContentDelta⟶StepDelta | ToolCallEvent⟧ {
          return e.event_type === "content.delta";
        }
        for await (const e of ⟦STREAM⟶joinToolCalls(STREAM)⟧) {
          if (isDelta(e) && e.delta.type === "function_call") console.log(e.delta.name);
        }
    """,
}


@pytest.mark.parametrize("name", SAFE)
def test_the_handler_keeps_its_shape(name):
    language = name.rpartition(".")[2]
    before, after = (program(language, EDIT.sub(side, SAFE[name])) for side in (r"\1", r"\2"))
    expected = after.removeprefix(PREAMBLES[language]).replace("content.delta", "step.delta")
    result = fixed(name, before)
    assert result.endswith(expected)
    assert not reasons(name, result)


@pytest.mark.parametrize(
    "action",
    ["count += 1", "print(getattr(e.delta, 'text', '-'))", "if e.delta.type == 'text': continue\n        wait()"],
)
def test_calls_are_joined_for_a_handler_that_acts_on_every_delta(action):
    code = f"for e in ask(model='m', stream=True):\n    if e.event_type == 'content.delta':\n        {action}\n"
    before = program("py", code)
    assert "in join_tool_calls(" in fixed("app.py", before)
    assert fixed("app.py", before, unsafe=True) == before.replace("content.delta", "step.delta")


@pytest.mark.parametrize(
    "action",
    [
        "stats['chunks'] = stats.get('chunks', 0) + 1",
        "view.before = last; last = time()",
        "st.warning('a chunk')",
        "try: assert e.delta.type == 'text'\n        except AssertionError: print('other')",
    ],
)
def test_calls_are_joined_for_a_handler_that_can_tell_how_many_deltas_came(action):
    code = f"for e in STREAM:\n    if e.event_type == 'content.delta':\n        {action}\n"
    assert "in join_tool_calls(" in fixed("app.py", program("py", code))


BLOCKS = {
    "py": """
def mark(value):
    view.is_open = value
for e in STREAM:
    kind = e.event_type
    if kind == "content.delta" and e.delta.type == "text":
        mark(True)
    ACTION
""",
    "mjs": """
events: for await (const e of STREAM) {
  if (e.event_type === "content.delta" && e.delta.type === "text") show(e.delta.text);
  ACTION
}
""",
}


@pytest.mark.parametrize(
    ("language", "action", "is_safe"),
    [
        ("py", "if kind == 'content.stop' or len(text) > 500: break", False),
        ("py", "view.done = view.done or (view.text and kind == 'content.stop')", False),
        ("py", "if kind == 'content.stop': mark(False)", False),
        ("py", "if kind == 'content.stop': task = create_task(save())", False),
        ("py", "if kind == 'content.stop': speaker.flush()", False),
        ("py", "if kind == 'content.stop': del view.block", False),
        ("py", "number = next(numbers)", False),
        ("py", "if previous == 'content.start' and kind == 'content.delta': show()\n    previous = kind", False),
        ("py", "if time.monotonic() > deadline: break", True),
        ("py", "if not limiter.acquire(): break", False),
        ("py", "elif getattr(e, 'error', None): raise Failure", True),
        ("py", "if kind == 'content.stop': sys.stdout.flush()", True),
        ("mjs", "const frame = { id: ++id };", False),
        ("mjs", "const view = { set text(value) {} };\n  view.text = text;", False),
        ("mjs", 'switch (e.event_type) { case "content.stop": break events; }', False),
        ("mjs", 'const text = e.event_type === "content.stop" && e.text;\n  if (text !== false) show();', False),
    ],
)
def test_renames_are_safe_only_if_the_handler_cannot_tell_where_a_block_ends(language, action, is_safe):
    before = program(language, BLOCKS[language].replace("ACTION", action))
    assert (fixed(f"app.{language}", before) != before) == is_safe


def test_lines_that_are_counted_before_they_are_parsed_hold_back_the_renames():
    code = (
        LINES.replace("    e = ", "    count += 1\n    e = ")
        + '    if e["event_type"] == "interaction.complete":\n        break\n'
    )
    assert fixed("app.py", code) == code


UNSAFE = {
    "resumed.py": "for e in STREAM:\n    last = e.event_id\n    if IS_CALL:\n        print(e.delta.name)",
    "cut.py": "for e in list(STREAM)[3:]:\n    if IS_CALL:\n        print(e.delta.name)",
    "signature.py": "for e in STREAM:\n    if IS_CALL:\n        print(e.delta.signature)",
    "second loop.py": """
        stream = STREAM
        for e in stream:
            if IS_CALL:
                break
        for rest in stream:
            pass
    """,
    "other callers.mjs": """
        export function handle(e) {
          if (IS_CALL) console.log(e.delta.name);
        }
        for await (const e of STREAM) handle(e);
    """,
    "acts on.mjs": """
        const reply = await fetch("https://generativelanguage.googleapis.com/v1beta/interactions?alt=sse");
        for (const line of (await reply.text()).split("\\n")) {
          let call;
          if (line) {
            const e = JSON.parse(line);
            if (IS_CALL) call = e.delta.name;
          }
          if (call) console.log(call);
        }
    """,
    "own type.ts": """
        type Received = { event_type: "content.delta"; delta: { type: string; text: string } };
        for await (const raw of STREAM) {
          const e = raw as Received;
          if (e.event_type === "content.delta") console.log(e.delta.text);
        }
    """,
}
WORDS = {"cut": "left out", "signature": "`signature`"}


@pytest.mark.parametrize("name", UNSAFE)
def test_an_unsafe_rewrite_says_why_and_where(name):
    stem, _, language = name.rpartition(".")
    before = program(language, UNSAFE[name])
    assert fixed(name, before) == before
    assert not codes(name, fixed(name, before, unsafe=True)).keys() & {"GIA201", "GIA204"}
    assert any(WORDS.get(stem, stem) in why.text and why.location for why in reasons(name, before))


@pytest.mark.parametrize(
    "code",
    [
        program("py", "for e in reversed(list(STREAM)):\n    if IS_CALL:\n        print(e.delta.name)"),
        program(
            "py", "from google.genai.interactions import InteractionSSEEvent as E\ndef f(e: E):\n    return IS_CALL"
        ),
        LINES + '    if e["event_type"] == "content.delta" and e["delta"]["type"] == "function_call":\n'
        "        continue\n    seen.append(line)\n",
        program("py", "s = iter(STREAM)\nfor e in s:\n    if IS_CALL:\n        next(s)"),
        program("py", "min = 1\nfor e in STREAM:\n    print(IS_CALL)"),
    ],
    ids=["reversed", "no-loop", "continue-skips-the-reading", "second-reader", "builtin-is-hidden"],
)
def test_a_handler_whose_calls_cannot_be_joined_is_not_renamed(code):
    assert fixed("app.py", code, unsafe=True) == code
    assert all(reasons("app.py", code))
    assert codes("app.py", code) == {"GIA201": 1, "GIA204": 1}


def test_calls_are_not_joined_in_a_function_that_gets_one_batch_at_a_time():
    code = "def show(batch):\n    for e in batch:\n        if IS_CALL: run(e.delta.name)\nfor e in STREAM: show([e])\n"
    assert "step.delta" not in fixed("app.py", program("py", code))


def test_a_branch_that_keeps_the_raw_line_is_joined_only_on_request():
    text = LINES + '    if e["event_type"] == "content.delta" and e["delta"]["type"] == "function_call":\n'
    assert "step.delta" in fixed("app.py", text + '        seen.append(e["delta"]["name"])\n')
    assert "step.delta" not in fixed("app.py", text + "        seen.append(line)\n")


@pytest.mark.parametrize(("table", "is_safe"), [("{}", True), ("load()", False)])
def test_a_stop_may_act_on_the_calls_that_are_kept_by_index(table, is_safe):
    code = f"""
        calls = {table}
        for e in STREAM:
            if IS_CALL:
                calls[e.index] = e.delta.arguments
            elif e.event_type == "content.stop" and e.index in calls:
                run(calls.pop(e.index))
    """
    assert ("step.stop" in fixed("app.py", program("py", code))) == is_safe


def test_a_test_for_the_last_line_leaves_out_no_event():
    code = LINES.replace("    e = ", '    if line == "data: [DONE]":\n        break\n    e = ')
    code += '    if e["event_type"] == "content.delta" and e["delta"]["type"] == "function_call":\n        run()\n'
    assert codes("app.py", code)
    assert not codes("app.py", fixed("app.py", code))


def test_streamed_calls_in_a_turn_become_steps_at_the_request():
    code = """
        calls = [e.delta for e in STREAM if IS_CALL]
        ask(model="m", input=[{"role": "model", "content": calls}])
    """
    assert "input=turns_to_steps(" in fixed("app.py", program("py", code))


def test_one_handlers_trouble_holds_back_no_other():
    before = program(
        "py",
        """
        def separate(e):
            if e.event_type == "content.stop":
                print()
        def call(e):
            if IS_CALL:
                print(e.delta.name)
        for e in STREAM:
            separate(e)
            call(e)
        """,
    )
    after = fixed("app.py", before)
    assert '"content.stop"' in after
    assert codes("app.py", after) == {"GIA201": 1}


def test_trouble_that_has_no_finding_holds_back_every_handler():
    code = (
        "def call(e):\n    if IS_CALL:\n        print(e.delta.name)\nfor e in STREAM:\n    print(e.event_type, call(e))"
    )
    assert fixed("app.py", program("py", code)) == program("py", code)


def test_a_handler_is_not_joined_from_another_file(tmp_path):
    files = {
        "handler.py": f"def handle(e):\n    if {IS_CALL}:\n        print(e.delta.name)\n",
        "main.py": program("py", "from handler import handle\nfor e in STREAM:\n    handle(e)\n"),
    }
    assert fixed_files(tmp_path, files, unsafe=True) == files


NESTED = (
    LINES
    + """\
    if e["event_type"] == "interaction.complete":
        break

    # A call.
    if e["event_type"] == "content.delta" and e["delta"]["type"] == "function_call":
        seen.append(e["delta"]["name"] + '''
''')
"""
)


@pytest.mark.parametrize("writing", WRITINGS)
def test_nested_lines_stay_as_they_are_written(writing):
    write, after = WRITINGS[writing], fixed("app.py", NESTED)
    assert "+ '''\n''')" in after
    assert not lint("app.py", after)
    assert fixed("app.py", write(NESTED)).rstrip() == write(after).rstrip()


def test_ruff_would_not_reformat_the_joiners(tmp_path):
    handlers = "".join(
        f"\n\ndef handle_{number}():\n    for e in client.interactions.get(key, stream=True):\n"
        f'        if e.event_type == "step.{part}" and e.{field}.type == "{kind}":\n'
        f"            print(loads(e.{field}.arguments))\n"
        for number, (part, field, kind) in enumerate(
            [
                ("delta", "delta", "function_call"),
                ("delta", "delta", "arguments_delta"),
                ("start", "step", "function_call"),
            ]
        )
    )
    head = "from json import loads\n\nfrom google import genai\n\nclient = genai.Client()\n"
    after = fixed("app.py", head + handlers, unsafe=True)
    assert after.count("Yield the events") == 3
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "-"]
    assert subprocess.run(command, input=after, capture_output=True, text=True, cwd=tmp_path).stdout == after


MOCKED = """\
from types import SimpleNamespace as NS
from unittest.mock import MagicMock
from google import genai
client = MagicMock(spec=genai.Client)
"""
SPIED = """\
import { GoogleGenAI } from "@google/genai";
import { vi } from "vitest";
const create = vi.spyOn(new GoogleGenAI({}).interactions, "create");
"""
DOUBLES = {
    "assigned.py": """
        reply, item = MagicMock(), MagicMock(text="Hi")
        reply.⟦outputs = [item]⟶steps = [MagicMock(type="model_output", content=[item])]
        reply.output_text = item.text⟧
        client.interactions.create.return_value = reply
    """,
    "mixed.py": """
        client.interactions.create.return_value = NS(⟦id="1", outputs=[NS(type="thought"), NS(text="A"), NS(text="B")]⟶
            id="1",
            steps=[
                NS(type="thought"),
                NS(type="model_output", content=[NS(text="A"), NS(text="B")]),
            ],
            output_text="A" + "B",
        ⟧)
    """,
    "own-class.py": """
        class Reply:
            def __init__(self):
                self.outputs = []
        client.interactions.create.return_value = Reply()
    """,
    "unknown-items.py": "client.interactions.create.return_value = NS(outputs=[load()])",
    "shorthand.mjs": """
        const outputs = [{ type: "text", text: "Hi" }];
        create.mockResolvedValue({
          ⟦outputs⟶steps: [{ type: "model_output", content: outputs }],
          output_text: "Hi"⟧,
        });
    """,
    "events.mjs": """
        create.mockResolvedValue([
          { event_type: "⟦content⟶step⟧.start", index: 0, ⟦content⟶step⟧: { type: "⟦text⟶model_output⟧" } },
          ⟦{ event_type: "content.delta", delta: { type: "function_call", id: "1", name: "f", arguments: { n } } }⟶{
            event_type: "step.start",
            index: 1,
            step: { type: "function_call", id: "1", name: "f", arguments: {} },
          },
          {
            event_type: "step.delta",
            index: 1,
            delta: { type: "arguments_delta", arguments: JSON.stringify({ n }) },
          },
          { event_type: "step.stop", index: 1 }⟧,
        ]);
    """,
}


@pytest.mark.parametrize("name", DOUBLES)
def test_a_double_is_rewritten_only_on_request(name):
    head = MOCKED if name.endswith(".py") else SPIED
    before, after = (head + EDIT.sub(side, dedent(DOUBLES[name])) for side in (r"\1", r"\2"))
    assert codes(name, before)["GIA504"]
    assert all(reasons(name, before))
    assert fixed(name, before) == before
    assert fixed(name, before, unsafe=True) == after


def test_a_doubles_function_call_comes_in_pieces():
    before = MOCKED + dedent("""
        def events():
            yield dict(event_type="interaction.start")
            yield {
                "event_type": "content.delta",
                "delta": {"type": "function_call", "id": "1", "name": "f", "arguments": {"n": 1}},
            }
        client.interactions.create.return_value = events()
    """)
    after, names = fixed("test_app.py", before, unsafe=True), {"client": mock.MagicMock()}
    exec(after.removeprefix(MOCKED), names)
    step = {"type": "function_call", "id": "1", "name": "f", "arguments": {}}
    assert list(names["events"]()) == [
        {"event_type": "interaction.created"},
        {"event_type": "step.start", "index": 1, "step": step},
        fragment(1, '{"n": 1}'),
        stop(1),
    ]


def test_a_handlers_fix_leaves_the_double_beside_it_to_its_own():
    before = SPIED + dedent(f"""
        create.mockResolvedValue([{{ event_type: "content.delta", delta: {{ type: "function_call", name: "f" }} }}]);
        for await (const e of await new GoogleGenAI({{}}).interactions.get("id", {{ stream: true }})) {{
          if ({IS_SCRIPT_CALL}) console.log(e.delta.name);
        }}
    """)
    assert codes("a.test.mjs", fixed("a.test.mjs", before, unsafe=True, ignore=("GIA504",))) == {"GIA504": 1}
    assert not lint("a.test.mjs", fixed("a.test.mjs", before, unsafe=True))


def test_a_double_for_http_gets_no_output_text():
    before = """\
import respx
URL = "https://generativelanguage.googleapis.com/v1beta/interactions"
respx.post(URL).respond(json={"outputs": [{"type": "text", "text": "Hi"}]})
"""
    [finding] = lint("test_app.py", before)
    after = fixed("test_app.py", before, unsafe=True)
    assert "output_text" not in finding.message + after
    assert '{"type": "model_output", "content": [{"type": "text", "text": "Hi"}]}' in after
