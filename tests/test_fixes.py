"""What the fixer writes, in process. tests/proof runs the results on the real SDKs."""

import ast
import json
import re
from collections import Counter
from textwrap import dedent

import pytest
from ast_grep_py import SgRoot

from benchmarks.labels import unmarked
from flake8_interactions.engine import Options, check
from flake8_interactions.fixer import fix
from flake8_interactions.settings import Settings
from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.project import Project
from tests.expectations import SINGLE_FILES, lint

PREAMBLES = {
    "py": """\
from google import genai
client = genai.Client()
ask = client.interactions.create
r = ask(model="m", input="q")
""",
    "mjs": """\
import { GoogleGenAI } from "@google/genai";
const ai = new GoogleGenAI({});
const r = await ai.interactions.create({ model: "m", input: "q" });
""",
    "ts": """\
import { GoogleGenAI, type Interactions } from "@google/genai";
const ai = new GoogleGenAI({});
const r = await ai.interactions.create({ model: "m", input: "q" });
""",
}
LONG_LINE = f"start({', '.join(['setting'] * 12)});\n"
REST = 'import requests\nbody = requests.post("https://generativelanguage.googleapis.com/v1/interactions").json()\n'
EVENTS = 'for e in client.interactions.create(model="m", input="q", stream=True):\n    '
HI = '{"type": "user_input", "content": [{"type": "text", "text": "hi"}]}'
# `⟦old⟶new⟧` marks an edit.
EDIT = re.compile(r"⟦(.*?)⟶(.*?)⟧", re.DOTALL)


def fixed_project(project, paths, *, unsafe=False, **settings):
    outcome = fix(project, paths, Options(lambda _: Settings(unsafe_fixes=unsafe, **settings)))
    assert not outcome.refusals
    assert "GIA001" not in [finding.rule.code for finding in outcome.result.findings]
    return outcome.project


def fixed(name, content, **settings):
    path = f"/nowhere/{name}"
    return fixed_project(Project({path: content}), [path], **settings).content(path)


def fixed_files(folder, files, **settings):
    """Imports and manifests are found only on disk. pytest's own folder is named as one of tests would be."""
    folder = folder / "app"
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    paths = [str(folder / name) for name in files]
    project = fixed_project(Project({}, paths), paths, **settings)
    return {name: project.content(str(folder / name)).decode() for name in files}


def trees(name, text):
    return [SgRoot(part.code, part.language.value).root() for part in open_document(name, text).snippets]


def nodes(name, text, kind):
    return Counter(node.text() for tree in trees(name, text) for node in tree.find_all(kind=kind))


def codes(name, text):
    return Counter(finding.rule.code for finding in lint(name, text))


@pytest.mark.parametrize("unsafe", [False, True], ids=["safe", "unsafe"])
@pytest.mark.parametrize("fixture", SINGLE_FILES, ids=lambda path: path.name)
def test_fixture(fixture, unsafe):
    name, before = fixture.name, unmarked(fixture.read_text(encoding="utf-8"))
    after = fixed(name, before, unsafe=unsafe)

    assert fixed(name, after, unsafe=unsafe) == after
    assert nodes(name, after, "ERROR").total() <= nodes(name, before, "ERROR").total()
    assert fixture.suffix != ".py" or ast.parse(after)
    assert not nodes(name, before, "comment") - nodes(name, after, "comment")
    assert not codes(name, after) - codes(name, before)
    assert after == before or codes(name, before)


WRITINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "lone-cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no-last-newline": lambda text: text.rstrip("\n").encode(),
}
# Each has edits that add lines, remove lines and change a part of one.
WRITTEN = {
    "py": """\
def café(name):
    reply = ask(
        model="m",
        input=name,
        response_format={"type": "object"},
        response_mime_type="application/json",
    )
    if reply.outputs:
        print("é", reply.outputs[0].text)
last = r.outputs[-1]
print("é", last.text)
""",
    "ts": """\
async function café(name: string) {
    const reply = await ai.interactions.create({
        model: "m",
        input: name,
        response_format: { type: "object" },
        response_mime_type: "application/json",
    });
    if (reply.outputs) console.log("é", reply.outputs[0].type);
}
console.log("é", r.outputs?.length);
""",
}


@pytest.mark.parametrize("language", WRITTEN)
@pytest.mark.parametrize("writing", WRITINGS)
def test_a_file_stays_as_it_is_written(writing, language):
    write, name, text = WRITINGS[writing], f"app.{language}", PREAMBLES[language] + WRITTEN[language]
    after = fixed(name, text)
    assert not lint(name, after)
    assert fixed(name, write(text)) == write(after)


def test_latin_1_stays_latin_1():
    text = "# coding: latin-1\n" + PREAMBLES["py"] + WRITTEN["py"]
    assert fixed("app.py", text.encode("latin-1")) == fixed("app.py", text).encode("latin-1") != text.encode("latin-1")


def cases(**by_language):
    return [
        pytest.param(language, dedent(code).strip("\n") + "\n", id=f"{language}-{name}")
        for language, table in by_language.items()
        for name, code in table.items()
    ]


def fixed_body(language, code, **settings):
    """What follows the preamble. A helper goes between the preamble's lines, and a long one keeps lines unwrapped."""
    last_line = PREAMBLES[language].splitlines(keepends=True)[-1]
    return fixed(f"app.{language}", LONG_LINE + PREAMBLES[language] + code, strict=True, **settings).partition(
        last_line
    )[2]


SAFE = cases(
    py={
        "last-text": "print(r.⟦outputs[-1].text⟶output_text⟧)",
        "else-value": 'print(r.⟦outputs[-1].text if r.outputs else⟶output_text or⟧ "none")',
        "raising-guard": "if not r.⟦outputs⟶output_text⟧:\n    raise OSError\nprint(r.⟦outputs[-1].text⟶output_text⟧)",
        "item-variable": "⟦last = r.outputs[-1]\n⟶⟧print(⟦last.text⟶r.output_text⟧)",
        "list-variable": """
            ⟦outputs = r.outputs or []
            ⟶⟧if ⟦len(outputs) > 0⟶r.output_text⟧:
                print(⟦outputs[-1].text⟶r.output_text⟧)
        """,
        "rebound-receiver": """
            last = ⟦r.outputs⟶flatten_steps(r.steps)⟧[-1]
            r = ask(model="m", input="again")
            print(last.text)
        """,
        "handler-as-else": """
            try:
                print(⟦r.outputs⟶flatten_steps(r.steps)⟧[-1].text)
            except (TypeError, IndexError):
                print("none")
        """,
        "guard-lets-tool-calls-through": """
            ⟦⟶outputs = flatten_steps(r.steps)
            ⟧if ⟦r.⟶⟧outputs and r.status != "requires_action":
                print(⟦r.⟶⟧outputs[-1].text)
        """,
        "tool-calls": 'calls = [o for o in r.⟦outputs⟶steps⟧ if o.type == "function_call"]',
        "first-text": "print(⟦r.outputs⟶flatten_steps(r.steps)⟧[0].text)",
        "none-test": "print(⟦r.outputs⟶flatten_steps(r.steps)⟧ is None)",
        "presence-test": """
            ⟦⟶outputs = flatten_steps(getattr(r, "steps", None))
            ⟧if ⟦hasattr(r, "outputs") and r.⟶⟧outputs:
                print(⟦r.⟶⟧outputs[0].text)
        """,
        "two-replies": """
            other = ask(model="m", input="again")
            ⟦⟶outputs = flatten_steps(r.steps)
            other_outputs = flatten_steps(other.steps)
            ⟧show(⟦r.⟶⟧outputs[0], ⟦other.⟶other_⟧outputs[0], ⟦r.⟶⟧outputs[1], ⟦other.⟶other_⟧outputs[1])
        """,
        "renamed-field": "print(r.usage.⟦total_reasoning_tokens⟶total_thought_tokens⟧)",
        "suggestions": """
            for step in r.steps:
                if step.type == "google_search_result":
                    print(step.result⟦⟶[0]⟧.search_suggestions)
        """,
        "event-name": EVENTS + 'if e.event_type == "⟦content⟶step⟧.delta":\n        print(e.delta.text)',
        "event-name-is-relayed": EVENTS
        + 'if e.event_type == "interaction.complete⟦⟶d⟧":\n        send(⟦e.event_type⟶"interaction.complete"⟧)',
        "settled-at-every-event": EVENTS
        + 'seen.id = e.event_id\n    done = e.event_type == "interaction.complete⟦⟶d⟧"',
        "blank-for-other-deltas": EVENTS
        + 'if e.event_type == "⟦content⟶step⟧.delta":\n        print(getattr(e.delta, "text", ""), end="")',
        "step-as-content": 'print([s.text for s in ⟦r.steps⟶flatten_steps(r.steps) or []⟧ if s.type == "text"])',
        "citation-of-any-kind": """
            for step in r.steps:
                if step.type == "model_output":
                    for note in step.content[0].annotations:
                        print(⟦⟶getattr(note, "url", None) or ⟧getattr(note, "source", None))
        """,
        "lone-item": """
            turns = [{"role": "model", "content": ⟦r.outputs[-1]⟶[flatten_steps(r.steps)[-1]]⟧}]
            ask(model="m", input=⟦turns⟶turns_to_steps(turns)⟧)
        """,
        "swallowed": "with quiet():\n    print(⟦r.outputs⟶flatten_steps(r.steps)⟧[-1].text)",
        "event-type": EVENTS + 'print(e.⟦type⟶event_type⟧ == "step.delta")',
        "start-of-thought": EVENTS
        + 'if e.event_type == "⟦content⟶step⟧.start" and e.⟦content⟶step⟧.type == "thought":\n        print()',
        "annotation-delta": EVENTS
        + 'print(e.event_type == "step.delta" and e.delta.type == "text_annotation⟦⟶_delta⟧")',
        "mime-type": 'ask(model="m", input="q", '
        '⟦response_mime_type="text/plain"⟶response_format={"type": "text", "mime_type": "text/plain"}⟧)',
        "schema-set-later": """
            request = {"response_⟦mime_type": ⟶format": {"type": "text", "mime_type": ⟧"text/plain"⟦⟶}⟧}
            if strict:
                request["response_format"] = ⟦{}⟶{"type": "text", "mime_type": "text/plain", "schema": {}}⟧
            ask(model="m", **request)
        """,
        "turn": f'ask(model="m", input=[⟦{{"role": "user", "content": "hi"}}⟶{HI}⟧])',
        "role-parameter": """
            def turn(role, blocks):
                return {⟦"role": role⟶"type": "user_input" if role == "user" else "model_output"⟧, "content": blocks}
            ask(model="m", input=[turn("user", [{"type": "text", "text": "hi"}])])
        """,
        "turn-object": """
            ⟦from google.genai.interactions import Turn
            ⟶⟧ask(model="m", input=[⟦Turn(role="user"⟶dict(type="user_input"⟧, content=[{"type": "text"}])])
        """,
        "replay": f"""
            history = [{HI}]
            history.⟦append({{"role": "model", "content": r.outputs}})⟶extend(r.steps or [])⟧
            ask(model="m", input=history)
        """,
        "replay-of-variable": """
            ⟦outputs = r.outputs
            ⟶⟧ask(model="m", input=[⟦{"role": "model", "content": outputs}⟶*(r.steps or [])⟧])
        """,
        "content-that-grows": """
            results = []
            turns = [{"role": "user", "content": results}]
            results.append({"type": "function_result", "call_id": "1", "result": ""})
            ask(model="m", input=⟦turns⟶turns_to_steps(turns)⟧)
        """,
        "block-among-steps": f'ask(model="m", input=[*r.steps, ⟦{{"type": "text", "text": "hi"}}⟶{HI}⟧])',
        "nested-steps": f'ask(model="m", input=[⟦r.steps⟶*(r.steps or [])⟧, {HI}])',
        "lone-step": f'ask(model="m", input=⟦{HI}⟶[{HI}]⟧)',
        "string-content": f'ask(model="m", input=[⟦{{"type": "user_input", "content": "hi"}}⟶{HI}⟧])',
        "type": """
            from google.genai.interactions import ⟦ThoughtContent⟶ThoughtStep⟧
            def show(thought: ⟦ThoughtContent⟶ThoughtStep⟧): ...
        """,
        "after-a-keyword": "def first():\n    return(⟦r.outputs⟶flatten_steps(r.steps)⟧ or [])[0].text",
        "seen-caller": "def text():\n    return r.⟦outputs[-1].text⟶output_text⟧\nprint(text().strip())",
        "requested-json": """
            reply = ask(model="m", input="q", response_format={"type": "text", "mime_type": "application/json"})
            save(json.loads(reply.⟦outputs[-1].text⟶output_text⟧))
        """,
        "dumped": 'save(⟦r.model_dump()["outputs"]⟶flatten_step_dicts(r.model_dump().get("steps"))⟧)',
        "tool-calls-after-get": """
            r = client.interactions.get("id")
            try:
                calls = [o for o in ⟦r.outputs⟶flatten_steps(r.steps)⟧ if o.type == "function_call"]
            except TypeError:
                print("empty")
        """,
        "history-for-another-library": """
            history = [{"role": "user", "content": "hi"}]
            ask(model="m", input=⟦history⟶turns_to_steps(history)⟧)
            other.chat(messages=[*history])
        """,
        "outputs-as-a-prompt": 'ask(model="m", input=⟦r.outputs⟶turns_to_steps(flatten_steps(r.steps))⟧)',
        "loop-variable-used-again": """
            for item in ⟦r.outputs⟶flatten_steps(r.steps)⟧:
                keep(item)
            item = "done"
            print(item)
        """,
        "list-once-for-each-reply": """
            def poll(reply, verbose):
                while True:
                    show(reply.status)
                    ⟦⟶outputs = flatten_steps(reply.steps)
                    ⟧if verbose and ⟦reply.⟶⟧outputs:
                        show(⟦reply.⟶⟧outputs[0])
                    reply = client.interactions.get(reply.id)
                ⟦⟶reply_outputs = flatten_steps(reply.steps)
                ⟧return reply⟦.⟶_⟧outputs[0] if reply⟦.⟶_⟧outputs else None
            poll(r, True)
        """,
        "format-in-a-branch": """
            request = {"model": "m"}
            request["response_⟦mime_type"] = ⟶format"] = {"type": "text", "mime_type": ⟧"text/plain"⟦⟶}⟧
            if strict:
                request["response_format"] = ⟦{}⟶{"type": "text", "mime_type": "text/plain", "schema": {}}⟧
            ask(**request)
        """,
        "replay-after-get": """
            stored = client.interactions.get("id")
            ask(model="m", input=⟦[*stored.outputs]⟶turns_to_steps([*flatten_steps(stored.steps)])⟧)
        """,
        "turn-parts": 'ask(input=[{⟦"role": "user", "parts⟶"type": "user_input", "content⟧": [{"type": "text"}]}])',
        "plain-text-is-no-document": """
            s = ask(model="m", input="q", response_format={"type": "text", "mime_type": "text/plain"})
            keep(⟦s.outputs⟶flatten_steps(s.steps)⟧[-1].text)
        """,
        "only-list-is-changed": """
            ⟦⟶outputs = flatten_steps(r.steps)
            ⟧last = ⟦r.outputs⟶outputs⟧.pop()
            print(last.text, len(⟦r.outputs⟶outputs⟧))
        """,
        "request-is-shown": """
            request = {"model": "m", "input": [{"role": "user", "content": "hi"}]}
            print(json.dumps(request))
            ask(**⟦request⟶{**request, "input": turns_to_steps(request["input"])}⟧)
        """,
        "request-is-shown-by-its-sender": """
            def send(request):
                print(request["input"])
                ask(**⟦request⟶{**request, "input": turns_to_steps(request["input"])}⟧)
            send({"input": [{"role": "user", "content": "hi"}]})
        """,
        "in-an-f-string": """
            print(f"{ask(model='m', input=[{⟦'role': 'user'⟶'type': 'user_input'⟧, 'content': ⟦'a'⟶[{'type': 'text', 'text': 'a'}]⟧}])}")
        """,  # noqa: E501
    },
    mjs={
        "opened-text": "console.log(r.⟦outputs[r.outputs.length - 1].text⟶output_text⟧.trim());",
        "last-item": "show(⟦r.outputs[r.outputs.length - 1]⟶flattenSteps(r.steps).at(-1)⟧);",
        "last-item-by-at": "show(⟦r.outputs⟶flattenSteps(r.steps)⟧.at(-1));",
        "exported-item": "const last = ⟦r.outputs⟶flattenSteps(r.steps)⟧.at(-1);\nexport { last };\nshow(last.text);",
        "truth-test": "if (⟦r.outputs⟶flattenSteps(r.steps)⟧) done();",
        "guarded-value": """
            ⟦⟶const outputs = flattenSteps(r.steps);
            ⟧show(⟦r.⟶⟧outputs && ⟦r.⟶⟧outputs[0]);
        """,
        "shorthand": """
            ⟦⟶const outputs = flattenSteps(r.steps);
            ⟧save({ outputs⟦: r.outputs⟶⟧ }, ⟦r.⟶⟧outputs[0]);
        """,
        "destructured": "const ⟦{ outputs } = r⟶outputs = flattenSteps(r.steps)⟧;\nshow(outputs[0].text);",
        "schema": """
            const schema = { type: "object" };
            ai.interactions.create({
              model: "m",
            ⟦  response_mime_type: "application/json",
            ⟶⟧  response_format: ⟦schema⟶{ type: "text", mime_type: "application/json", schema }⟧,
            });
        """,
        "undefined-length": 'show(⟦r.outputs⟶flattenSteps(r.steps)⟧?.length ?? "pending");',
        "destructured-default": "const ⟦{ outputs = [] } = r⟶outputs = flattenSteps(r.steps) ?? []⟧;\nshow(outputs);",
        "optional-reply": "show(⟦r?.outputs[0]⟶flattenSteps(r?.steps)?.[0]⟧.text);",
        "optional-list": "show(⟦r.outputs?.[0]⟶flattenSteps(r.steps)?.[0]⟧.text);",
    },
    ts={
        "result-typed-as-content": """
            const input: Interactions.⟦Content⟶Step⟧[] = [{ type: "function_result", call_id: "1", result: "" }];
            ai.interactions.create({ model: "m", input });
        """,
        "item-type": 'type Item = ⟦NonNullable<Interactions.Interaction["outputs"]>[number]⟶Interactions.Step | Interactions.Content⟧;',  # noqa: E501
        "last-item": "show(⟦r.outputs![r.outputs!.length - 1]⟶flattenSteps(r.steps)!.slice(-1)[0]⟧);",
        "no-semicolons": 'show()\n⟦r.outputs⟶flattenSteps(r.steps)⟧.at(-1).text.split(" ").forEach(show)',
        "extracted-type": """
            const all = ⟦r.outputs⟶flattenSteps(r.steps)⟧;
            type Call = Extract<⟦⟶Interactions.Step | ⟧Interactions.Content, { type: "function_call" }>;
        """,
        "list-type": 'let all: ⟦Interactions.Interaction["outputs"]⟶'
        "(Interactions.Step | Interactions.Content)[] | undefined⟧;\nfunction f(all: Interactions.Step) {}",
        "own-interface": """
            interface Reply { id: string; ⟦outputs⟶steps⟧?: { type: string; text?: string }[] }
            show(⟦(r as Reply).outputs⟶flattenSteps((r as Reply).steps)⟧?.[0].text);
        """,
        "exported-interface": """
            export interface Reply {
              id: string;
              ⟦⟶steps?: { type: string }[];
              ⟧outputs?: { type: string }[];
            }
            async function load(): Promise<Reply | null> {
              return r;
            }
            const reply = await load();
            show(⟦reply?.outputs⟶flattenSteps(reply?.steps)⟧);
        """,
        "imported-interface": "show(⟦(r as Reply).outputs⟶flattenSteps(stepsOf(r as Reply))⟧?.length);",
        "delta-type": "let delta: Interactions.⟦ContentDelta.TextDelta⟶StepDelta.Text⟧;",
        "history": """
            const chat⟦⟶: Interactions.Step[]⟧ = [{ ⟦role: "user"⟶type: "user_input"⟧, content: [{ type: "text" }] }];
            ai.interactions.create({ model: "m", input: chat });
        """,
    },
)

# The safe fix is the exact form, and `--unsafe-fixes` makes these edits instead.
IDIOMS = cases(
    py={
        "looked-up-list": """
            def show():
                ⟦outputs = getattr(r, "outputs", None)
                ⟶⟧if ⟦outputs⟶getattr(r, "output_text", "")⟧:
                    print(⟦getattr(outputs[-1], "text", "")⟶r.output_text⟧)
        """,
        "unseen-callers": "def text():\n    return r.⟦outputs[-1].text⟶output_text⟧",
        "catch-all": "try:\n    print(r.⟦outputs[-1].text⟶output_text⟧)\nexcept Exception:\n    pass",
        "suppressed": "with lock, suppress(Exception):\n    print(r.⟦outputs[-1].text⟶output_text⟧)",
        "parsed": "print(int(r.⟦outputs[-1].text⟶output_text⟧))",
        "guard-of-more": """
            if r.⟦outputs⟶output_text⟧:
                count()
                if verbose:
                    print(r.⟦outputs[-1].text⟶output_text⟧)
        """,
    },
    mjs={
        "last-text": "console.log(r.⟦outputs[r.outputs.length - 1].text⟶output_text⟧);",
        "guarded-text": "console.log(r.⟦outputs && r.outputs.at(-1).text⟶output_text⟧);",
        "optional-chain": "show(r.⟦outputs?.at(-1)?.text⟶output_text?⟧.trim());",
        "tested-item": "⟦const last = r.outputs.at(-1);\n⟶⟧if (⟦last⟶r.output_text⟧) show(⟦last.text⟶r.output_text⟧);",
        "caught-promise": """
            async function main() {
              console.log(r.⟦outputs.at(-1).text⟶output_text⟧.trim());
            }
            main().catch(retry);
        """,
    },
    ts={
        "last-text": 'const text: string = ⟦(r.outputs!.at(-1) as any).text⟶r.output_text ?? ""⟧;',
    },
)

UNSAFE = cases(
    py={
        "logged-item": 'log.debug(f"Got {type(⟦r.outputs⟶flatten_steps(r.steps)⟧[0]).__name__}")',
        "logged-event-name": EVENTS + 'log.debug(e.event_type)\n    done = e.event_type == "interaction.complete⟦⟶d⟧"',
        "mutated-list": "⟦r.outputs⟶flatten_steps(r.steps)⟧.reverse()\nsave(r)",
        "request-is-shown-and-not-copied": f"""
            request = {{"model": "m", "input": [⟦{{"role": "user", "content": "hi"}}⟶{HI}⟧]}}
            print(request)
            ask(**(request or other))
        """,
        "class-name": "print(type(⟦r.outputs⟶flatten_steps(r.steps)⟧[0]).__name__)",
        "dumped-item": "print([item.model_dump() for item in ⟦r.outputs⟶flatten_steps(r.steps)⟧])",
        "identity": "def is_old(reply):\n    return ⟦reply.outputs⟶flatten_steps(reply.steps)⟧ is seen\nis_old(r)",
        "guarded-read-of-an-event": EVENTS
        + 'if e.event_type == "interaction.completed":\n'
        + "        show(⟦e.interaction.outputs⟶flatten_steps(e.interaction.steps)⟧ is None)",
        "outputs-among-turns": f"""
            if ⟦r.outputs⟶flatten_steps(r.steps)⟧:
                ask(model="m", input=[⟦{{"role": "user", "content": "hi"}}⟶{HI}⟧, *⟦r.outputs⟶(r.steps or [])⟧])
        """,
        "search-sources": """
            for step in r.steps:
                if step.type == "google_search_result":
                    print([hit.url for hit in ⟦step.result⟶cited_pages(r.steps)⟧])
        """,
        "lost-field": "print([o.signature for o in ⟦r.outputs⟶flatten_steps(r.steps)⟧])",
        "step-by-position": "print(r.⟦steps[-1].content[0].text⟶output_text⟧)",
        "step-as-content": "print([s.text for s in ⟦r.steps⟶flatten_steps(r.steps) or []⟧])",
        "keyed-tool": 'ask(model="m", tools=[{⟦"file_search": {"top_k": 1}⟶"type": "file_search", "top_k": 1⟧}])',
        "formatted-item": 'print("%s" % ⟦r.outputs⟶flatten_steps(r.steps)⟧[0])',
        "item-shown-by-a-method": """
            class View:
                def show(self, item):
                    print(item)
            View().show(⟦r.outputs⟶flatten_steps(r.steps)⟧[0])
        """,
        "picked-by-name": 'show(⟦r.outputs⟶flatten_steps(r.steps)⟧, attrgetter("outputs")(r))',
        "helper-runs-at-a-stop": "def flush():\n    print()\n"
        + EVENTS
        + 'if e.event_type == "⟦content⟶step⟧.stop":\n        result = flush()',
        "delta-is-kept": EVENTS + 'if e.event_type == "⟦content⟶step⟧.delta":\n        last = e.delta\nshow(last)',
        "left-at-a-stop": EVENTS + 'if e.event_type == "⟦content⟶step⟧.stop":\n        break',
        "dot-for-each-event": EVENTS + 'print(".")\n    done = e.event_type == "interaction.complete⟦⟶d⟧"',
        "events-are-numbered": """
            for n, e in enumerate(ask(model="m", input="q", stream=True)):
                if e.event_type == "interaction.complete⟦⟶d⟧":
                    print(n)
        """,
        "type-of-a-delta-is-meant": EVENTS + 'done = e.⟦type⟶event_type⟧ == "text"',
        "content-as-item": 'print([s.content⟦⟶[0]⟧.text for s in r.steps if s.type == "model_output"])',
        "every-step": 'print([s.content for s in r.steps⟦⟶ if s.type == "model_output"⟧])',
        "start-of-text": EVENTS
        + 'print(e.event_type == "⟦content⟶step⟧.start" and e.⟦content.type == "text⟶step.type == "model_output⟧")',
        "events-are-counted": EVENTS + 'n += 1\n    print(e.event_type == "⟦content⟶step⟧.delta" and e.delta.text)',
        "class-of-a-delta": EVENTS
        + 'if e.event_type == "⟦content⟶step⟧.delta" and e.delta.type == "text":\n        print(e.delta)',
        "code-is-shown": 'print(f"{len(⟦r.outputs⟶flatten_steps(r.steps)⟧)=}")',
        "counted-stops": "n = 0\n" + EVENTS + 'if e.event_type == "⟦content⟶step⟧.stop":\n        n += 1',
        "media-by-index": EVENTS + 'print(e.event_type == "⟦content⟶step⟧.delta" and e.delta.type == "image", e.index)',
        "request-is-read": """
            request = {"model": "m", "response_format": ⟦{}⟶{"type": "text", "mime_type": "text/plain", "schema": {}}⟧}
            ⟦request["response_mime_type"] = "text/plain"
            ⟶⟧print(request["response_format"])
            ask(**request)
        """,
        "setting-is-deleted": """
            body = {"response_⟦mime_type": ⟶format": {"type": "text", "mime_type": ⟧"text/plain"⟦⟶}⟧}
            ask(**body)
            del body["seed"]
        """,
        "bare-schema": 'ask(model="m", response_format='
        '⟦⟶{"type": "text", "mime_type": "application/json", "schema": ⟧{"type": "object"}⟦⟶}⟧)',
        "image-config": 'ask(model="m", ⟦generation_config={"image_config": {"image_size": "2K"}}⟶'
        'response_format={"type": "image", "image_size": "2K"}⟧)',
        "revision": 'ask(model="m", input="q", extra_headers={⟦"Api-Revision": "2026-05-07"⟶⟧})',
        "modalities": 'ask(model="m", ⟦response_modalities=["image"]⟶response_format=[{"type": "image"}]⟧)',
        "name-is-shown": EVENTS + 'print(e.event_type, e.event_type == "⟦content⟶step⟧.delta")',
        "event-is-kept": EVENTS + 'if e.event_type == "⟦content⟶step⟧.delta":\n        kept.append(e)',
        "delta-is-dumped": EVENTS + 'if e.event_type == "⟦content⟶step⟧.delta":\n        print(e.delta.model_dump())',
        "names-are-tallied": EVENTS + 'seen[e.event_type] = e.event_type == "interaction.complete⟦⟶d⟧"',
        "stop-is-shown": EVENTS + 'if e.event_type == "⟦content⟶step⟧.stop":\n        print()',
        "event-is-made": "from google.genai import interactions\ninteractions.⟦Content⟶Step⟧Stop(index=0)",
        "settings-for-another-library": """
            base = {⟦"response_mime_type": "text/plain"⟶"response_format": {"type": "text", "mime_type": "text/plain"}⟧}
            ask(model="m", input="q", **base)
            client.models.generate_content(model="m", contents="q", config={**base, "seed": 1})
        """,
        "mime-type-from-below": """
            options = {}
            options["response_format"] = ⟦{"type": "object"}
            mime = "text/plain"
            options["response_mime_type"] = mime⟶{"type": "text", "mime_type": mime, "schema": {"type": "object"}}
            mime = "text/plain"⟧
            ask(model="m", input="q", **options)
        """,
    },
    ts={
        "exported-content": "export const all: Interactions.Content[] = ⟦r.outputs⟶flattenSteps(r.steps)⟧ ?? [];",
        "content-in-a-callback": "⟦r.outputs⟶flattenSteps(r.steps)⟧?.reduce((n, o: Interactions.Content) => n, 0);",
        "added-to-content": "let all: Interactions.Content[];\nall.push(...(⟦r.outputs⟶flattenSteps(r.steps)⟧ ?? []));",
        "copy-of-content": "export let all: Interactions.Content[] = [...(⟦r.outputs⟶flattenSteps(r.steps)⟧ ?? [])];",
        "content-in-a-member": "let a: P = { b: ⟦r.outputs⟶flattenSteps(r.steps)⟧ };\nlet c: Interactions.Content;",
        "keyed-by-content": 'show(⟦r.outputs⟶flattenSteps(r.steps)⟧);\nlet kind: Interactions.Content["type"];',
        "result-and-text-typed-as-content": """
            let input: Interactions.⟦Content⟶Step⟧[] = [{ type: "text", text: "hi" }];
            input = [{ type: "function_result", call_id: "1", result: "" }];
            ai.interactions.create({ model: "m", input });
        """,
        "fallback-of-a-promise": """
            const s = await ai.interactions.create({ model: "m", input: "q" }).catch(() => ({ outputs: [] }));
            show(⟦s.outputs⟶flattenSteps(s.steps)⟧);
        """,
        "race-with-a-default": """
            const late = new Promise((resolve) => setTimeout(() => resolve({ outputs: [] }), 9));
            const s = await Promise.race([ai.interactions.create({ model: "m", input: "q" }), late]);
            show(⟦s.outputs⟶flattenSteps(s.steps)⟧);
        """,
        "turns-as-the-sdks-input": """
            const ask = (input: P["input"]) => ai.interactions.create({ model, ⟦input⟶input: turnsToSteps(input)⟧ });
            ask([{ role: "user", content: [] }]);
        """,
        "lone-member": "show(⟦(r as { outputs?: Item[] }).outputs⟶flattenSteps(stepsOf(r as { outputs?: Item[] }))⟧);",
        "turn-stays-a-turn": 'const turn: Interactions.⟦Turn⟶Step⟧ = { role: "user" };',
    },
)

NO_FIX = cases(
    py={
        "fallback": 'print(r.steps if hasattr(r, "steps") else r.outputs)',
        "noqa": "print(r.outputs[-1].text)  # noqa: GIA101",
        "noqa-on-the-guard": "if r.outputs:  # noqa: GIA101\n    print(r.outputs[-1].text)",
        "comment-in-the-way": 'ask(model="m", generation_config={"image_config": {  # Big.\n    "image_size": "2K"}})',
        "partial-interaction": EVENTS + 'show(e.event_type == "interaction.completed" and e.interaction.outputs[0])',
        "start-of-an-image": EVENTS + 'print(e.event_type == "content.start" and e.content.type == "image")',
        "status": 'print(r.status == "error")',
        "role": "print(r.role)",
        "unknown-role": 'ask(model="m", input=[{"role": "system", "content": "hi"}])',
        "image-setting-without-successor": 'ask(model="m", generation_config={"image_config": {"seed": 1}})',
        "new-name-is-taken": """
            from google.genai.interactions import ThoughtContent
            ThoughtStep = ThoughtContent
        """,
        "extended-in-place": "r.outputs += more",
    },
    mjs={
        "second-declarator": "const { id, outputs } = r, first = outputs[0];",
        "default-in-place": "r.outputs ??= [];",
    },
)


@pytest.mark.parametrize(("language", "code"), SAFE)
def test_safe_fix(language, code):
    assert fixed_body(language, EDIT.sub(r"\1", code)) == EDIT.sub(r"\2", code)


@pytest.mark.parametrize(("language", "code"), IDIOMS)
def test_the_idiom_is_taken_only_on_request(language, code):
    before = EDIT.sub(r"\1", code)
    exact = fixed_body(language, before)
    assert "flatten" in exact
    assert "output_text" not in exact
    assert fixed_body(language, before, unsafe=True) == EDIT.sub(r"\2", code)


def reasons(name, text):
    path = f"/nowhere/{name}"
    options = Options(lambda _: Settings(strict=True), fixes=True)
    return [finding.fix_reason for finding in check(Project({path: text}), [path], options).findings]


@pytest.mark.parametrize(("language", "code"), UNSAFE + [case for case in NO_FIX if "fallback" not in case.id])
def test_a_fix_that_is_held_back_says_why(language, code):
    found = reasons(f"app.{language}", PREAMBLES[language] + EDIT.sub(r"\1", code))
    assert all(found)
    assert "the intent is a guess" not in [reason.text for reason in found]


@pytest.mark.parametrize(("last", "is_safe"), [("others += 1", False), ("continue", True)])
def test_a_handler_that_acts_on_every_other_event_is_renamed_only_unsafely(last, is_safe):
    text = PREAMBLES["py"] + (
        "for event in client.interactions.create(model=model, input=text, stream=True):\n"
        "    if event.event_type == 'content.delta':\n"
        "        print(event.delta.text)\n"
        f"    else:\n        {last}\n"
    )
    assert ("step.delta" in fixed("app.py", text)) == is_safe


def test_a_reason_names_the_code_that_causes_it():
    [reason] = reasons("app.py", PREAMBLES["py"] + "items = r.outputs\n\nitems.append(r)\n")
    assert (reason.text, reason.location.start.row) == (
        "the list is changed in place, which other reads would not see",
        7,
    )


@pytest.mark.parametrize(
    ("name", "head", "tail", "word"),
    [
        ("app.min.js", "", "", "minified"),
        ("app.js", "", "var a=1;" * 200, "minified"),
        ("app.js", "// Code generated by a tool. DO NOT EDIT.\n", "", "generated"),
        ("app.js", "", "//# sourceMappingURL=app.js.map\n", "generated"),
    ],
)
def test_no_fix_edits_what_a_tool_wrote(name, head, tail, word):
    text = f"{head}{PREAMBLES['mjs']}show(r.outputs);\n{tail}"
    assert fixed(name, text, unsafe=True) == text
    assert [word in reason.text for reason in reasons(name, text)] == [True]


def test_a_long_line_of_prose_is_no_sign_of_a_tool():
    text = f"// Shows generated text.\n{PREAMBLES['mjs']}show(r.outputs, '{'Be brief; be kind. ' * 99}');\n"
    assert "flattenSteps" in fixed("app.js", text)


@pytest.mark.parametrize(("language", "code"), UNSAFE)
def test_unsafe_fix(language, code):
    before = EDIT.sub(r"\1", code)
    assert fixed_body(language, before) == before
    assert fixed_body(language, before, unsafe=True) == EDIT.sub(r"\2", code)


@pytest.mark.parametrize(("language", "code"), NO_FIX)
def test_no_fix(language, code):
    assert lint(f"app.{language}", PREAMBLES[language] + code, strict=True, noqa=False)
    assert fixed_body(language, code, unsafe=True) == code


def test_a_rest_body_keeps_its_default():
    after = fixed("app.py", REST + 'print(body.get("outputs", [{}])[0].get("text"))\n')
    assert after.endswith('print((flatten_step_dicts(body.get("steps")) or [{}])[0].get("text"))\n')


def test_a_key_that_may_be_missing_is_not_read_early():
    code = 'print(body["outputs"][0] if body["status"] == "completed" else 0, body.get("outputs"))\n'
    assert "outputs = " not in fixed("app.py", REST + code)


def test_the_helper_is_added_once_and_in_the_files_style():
    code = "function first(reply) {\n\treturn reply.outputs[0].text\n}\nshow(first(r), r.outputs[1].text)\n"
    after = fixed("app.mjs", PREAMBLES["mjs"].replace('"', "'").replace(";", "") + code)
    assert after.count("function flattenSteps") == 1
    assert "\t\tif (step.type === 'model_output') return step.content ?? []\n" in after


@pytest.mark.parametrize("imports", ["if TYPE_CHECKING:\n    from typing import Any\n{}", "{}from typing import Any\n"])
def test_the_helper_uses_only_names_that_are_there_when_it_is_defined(imports):
    assert "(steps: list | None)" in fixed("app.py", imports.format(PREAMBLES["py"] + "show(r.outputs[0])\n"))


@pytest.mark.parametrize(
    ("name", "start", "head", "body"),
    [
        ("app.py", "#!/bin/python\n# coding: latin-1\n", "def f(c):", 'c.interactions.create(model="gemini")'),
        ("app.js", "", "/** Asks. */\nasync function f(c) {", '(await c.interactions.create({ model: "gemini" }))'),
    ],
)
def test_the_helper_parts_no_comment_from_its_place(name, start, head, body):
    after = fixed(name, f"{start}{head}\n    return {body}.outputs[0]\n{'}' * head.endswith('{')}")
    assert "flatten" in after
    assert after.startswith(start)
    assert head in after


@pytest.mark.parametrize(("between", "is_early"), [("pass", True), ('add("more")', False), ("turns.pop()", False)])
def test_a_history_is_converted_after_its_last_change(between, is_early):
    text = PREAMBLES["py"] + dedent(f"""
        turns = []
        def add(text):
            turns.append({{"role": "user", "content": text}})
        def build():
            return {{"model": "m", "input": turns}}
        add("hi")
        request = build()
        {between}
        ask(**request)
        print(turns)
    """)
    converted = "turns" if is_early else 'request["input"]'
    assert f'"input": turns_to_steps({converted})' in fixed("app.py", text)


def test_a_helper_needs_no_builtin_that_the_file_hides():
    history = PREAMBLES["py"] + 'turns = [{"role": "user", "content": "hi"}]\nask(input=turns)\nprint(turns)\n'
    assert "turns_to_steps" in fixed("app.py", history)
    assert "turns_to_steps" not in fixed("app.py", "dict = {}\n" + history)
    assert '-> "list | None"' in fixed("app.py", "list = []\n" + PREAMBLES["py"] + "print(len(r.outputs))\n")


def test_the_helper_follows_the_files_setup():
    setup = "from google import genai\n\nload_dotenv()\nclient = genai.Client()\n"
    work = '# Asks.\ndef ask():\n    return client.interactions.create(model="m").outputs[0]\n'
    after = fixed("app.py", f"{setup}\n{work}")
    assert after.startswith(f"{setup}\n\ndef flatten_steps(")
    assert "    return items or None\n\n\n# Asks.\n" in after


def test_the_helper_opens_the_first_cell_that_needs_it():
    sources = [PREAMBLES["py"], "title = 'Answer'\nshow(title, r.outputs[0])", "show(r.outputs[1])"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    after = json.loads(fixed("app.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})))
    starts = ["".join(cell["source"]).partition("(")[0] for cell in after["cells"][1:]]
    assert starts == ["def flatten_steps", "show"]


def test_a_change_in_place_holds_back_the_reads_in_other_functions():
    code = "show(r.outputs.pop());\nconst count = () => r.outputs.length;\n"
    assert fixed_body("mjs", code) == code


def test_two_helpers_are_added_in_one_round():
    """After its guard's fix, the replayed read would pass for a fallback."""
    after = fixed_body("py", 'if r.outputs:\n    history = r.outputs\n    ask(model="m", input=history)\n')
    assert "r.outputs" not in after


def test_each_module_script_gets_its_own_helper():
    script = f'<script type="module">\n{PREAMBLES["mjs"]}show(r.outputs[0]);\n</script>\n'
    assert fixed("page.html", script * 2).count("function flattenSteps(") == 2


def test_settings_that_two_requests_share_must_suit_both():
    code = """base = {"model": "m", "response_mime_type": "application/json"}
ask(input="a", **base)
ask(input="b", response_format={"type": "object"}, **base)
"""
    assert fixed_body("py", code) == code


def test_a_noqa_in_one_file_holds_back_a_history_in_all(tmp_path):
    files = {
        "turns.py": "from google.genai import interactions\n"
        'def greeting():\n    return interactions.Turn(role="user", content="hi")  # noqa\n',
        "app.py": "from turns import greeting\n"
        + PREAMBLES["py"]
        + 'ask(model="m", input=[greeting(), {"role": "model", "content": "hello"}])\n',
    }
    assert fixed_files(tmp_path, files, unsafe=True) == files


def test_a_history_in_two_files_is_converted_at_the_request(tmp_path):
    files = {
        "turns.py": 'def greeting():\n    return {"role": "user", "content": "hi"}\n',
        "app.py": "from turns import greeting\n"
        + PREAMBLES["py"]
        + 'ask(model="m", input=[greeting(), {"role": "model", "content": r.outputs}])\n',
    }
    after = fixed_files(tmp_path, files)
    assert after["turns.py"] == files["turns.py"]
    assert (
        'turns_to_steps(\n        [greeting(), {"role": "model", "content": flatten_steps(r.steps)}]' in after["app.py"]
    )


def test_handlers_of_one_stream_in_two_files_are_both_migrated(tmp_path):
    test = 'if e.event_type == "content.delta":\n        print(e.delta.text)\n'
    files = {
        "view.py": f"def show(e):\n    {test}",
        "app.py": "from view import show\n" + PREAMBLES["py"] + f"{EVENTS}show(e)\n    {test}",
    }
    assert fixed_files(tmp_path, files) == {
        name: text.replace("content.delta", "step.delta") for name, text in files.items()
    }


def test_a_requirement_is_raised_only_on_request(tmp_path):
    files = {"app.py": PREAMBLES["py"], "requirements.txt": "google-genai==1.75.0\n"}
    assert fixed_files(tmp_path, files) == files
    assert fixed_files(tmp_path, files, unsafe=True)["requirements.txt"] == "google-genai>=2.34.0\n"


def test_a_fix_may_belong_in_another_file(tmp_path):
    files = {
        "view.py": "def show(items):\n    print([item.text for item in items], 'and a line that is long enough')\n",
        "app.py": "from view import show\n" + PREAMBLES["py"] + "show(r.steps)\n",
    }
    after = fixed_files(tmp_path, files, unsafe=True)
    assert after["view.py"] == files["view.py"]
    assert after["app.py"].endswith("show(flatten_steps(r.steps) or [])\n")


def test_an_exported_turn_type_stays_while_another_file_has_turns(tmp_path):
    files = {
        "types.ts": PREAMBLES["ts"].splitlines()[0] + "\nexport type Turn = Interactions.Turn;\n",
        "app.ts": 'import type { Turn } from "./types";\n' + PREAMBLES["ts"] + 'const turn: Turn = { role: "user" };\n',
    }
    assert fixed_files(tmp_path, files) == files


def test_the_types_are_imported_where_the_client_comes_from_another_file(tmp_path):
    files = {
        "client.ts": 'import { GoogleGenAI } from "@google/genai";\nexport const ai = new GoogleGenAI({});\n',
        "app.ts": 'import { ai } from "./client";\n' + PREAMBLES["ts"].splitlines()[-1] + "\nshow(r.outputs);\n",
    }
    after = fixed_files(tmp_path, files)["app.ts"]
    assert after.startswith('import type { Interactions } from "@google/genai";\nimport { ai }')
    assert after.endswith("show(flattenSteps(r.steps));\n")


def test_a_history_is_converted_in_the_file_of_its_request(tmp_path):
    files = {
        "llm.py": PREAMBLES["py"] + 'def send(history):\n    return ask(model="m", input=history)\n',
        "app.py": 'from llm import send\nsend([{"role": "user", "content": "hi"}])\n',
    }
    after = fixed_files(tmp_path, files)
    assert after["app.py"] == files["app.py"]
    assert after["llm.py"].endswith("input=turns_to_steps(history))\n")
    files["llm.py"] = files["llm.py"].rstrip() + "  # noqa: GIA402\n"
    assert fixed_files(tmp_path, files) == files


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("app.ts", 'type Kind = "text" | "url_context_result";\nfor (const o of r.outputs ?? []) keep<Kind>(o.type);'),
        ("app.ts", 'let status: "completed" | "requires_action";\nstatus = r.status;\nconsole.log(r.outputs?.length);'),
        ("app.py", 'ask(model="m", input=[s for s in r.steps if s.type == "text"])'),
    ],
    ids=["union of types", "union of statuses", "content sent back"],
)
def test_the_rebuilt_list_is_unsafe_where_its_surroundings_would_not_fit(name, code):
    before = PREAMBLES[name.removeprefix("app.")] + code + "\n"
    assert fixed(name, before) == before != fixed(name, before, unsafe=True)


@pytest.mark.parametrize(("head", "is_converted"), [("export function", True), ("function", False)])
def test_content_is_taken_for_a_string_only_if_all_callers_are_seen(head, is_converted):
    request = 'ai.interactions.create({ model: "m", input: [{ role: "user", content }] })'
    after = fixed("app.mjs", PREAMBLES["mjs"] + f'{head} say(content) {{\n  {request};\n}}\nsay("hi");\n')
    assert ("turnsToSteps(" in after) == is_converted != ("role:" not in after)


@pytest.mark.parametrize(
    ("tool", "is_safe"),
    [
        ('def tool(city):\n    return f"Rain in {city}"', True),
        ('def tool(city):\n    return {"degrees": measure(city)}', True),
        ('def tool(city):\n    return {"Oslo": "rain"}.get(city, "unknown")', True),
        ("def tool(city) -> dict[str, float]:\n    return measure(city)", True),
        ("def tool(city):\n    return measure(city)", False),
        ('def tool(city):\n    return {"Oslo": "rain"}.get(city)', False),
        ('def tool(city):\n    if city:\n        return "rain"', False),
        ('def tool(city):\n    return 12 if city else "unknown"', False),
    ],
)
@pytest.mark.parametrize(
    "reader", ["print(r.outputs[-1].text)", EVENTS + 'if e.event_type == "content.delta":\n        print(e.delta.text)']
)
def test_a_fix_waits_for_a_result_that_the_new_sdk_may_refuse(tool, reader, is_safe):
    result = '{"type": "function_result", "call_id": "1", "result": tool(input())}'
    text = f'{PREAMBLES["py"]}{tool}\nask(model="m", input=[{result}])\n{reader}\n'
    assert (fixed("app.py", text) != text) == is_safe
    assert ["refuses" in reason.text for reason in reasons("app.py", text) if reason] == [True] * (not is_safe)


@pytest.mark.parametrize(
    ("between", "is_safe"),
    [
        ("value = value if isinstance(value, str) else json.dumps(value)", True),
        ("value = str(value) if not isinstance(value, str | dict) else value", True),
        ('if not isinstance(value, dict):\n    value = {"value": value}', True),
        ("if not isinstance(value, (str, dict)):\n    raise TypeError(value)", True),
        ("if isinstance(value, Exception):\n    value = str(value)", False),
        ("if not isinstance(value, (dict, list)):\n    value = str(value)", False),
        ("if not isinstance(value, str):\n    print(value)", False),
        ("value = json.loads(value) if isinstance(value, str) else value", False),
    ],
)
def test_a_test_of_a_results_class_counts_only_if_it_leaves_what_the_sdk_takes(between, is_safe):
    request = 'ask(model="m", input=[{"type": "function_result", "call_id": "1", "result": value}])'
    body = f"\nvalue = measure()\n{between}\n{request}".replace("\n", "\n    ")
    text = f"{PREAMBLES['py']}import json\ndef answer():{body}\nprint(r.outputs[-1].text)\n"
    assert (fixed("app.py", text) != text) == is_safe
