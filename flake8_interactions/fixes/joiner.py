"""The generator that a fix puts between a stream and its handler, so that the handler gets whole tool calls.

It holds a call's events back until the step stops. So the handler's own code, whatever its shape, stays as it is.
No line is long enough for a formatter to wrap.
"""

import re
from enum import Enum
from textwrap import indent
from typing import NamedTuple

from flake8_interactions.fixes.helpers import define, is_imported_first
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.syntax import ir


class Whole(Enum):
    """Where the handler looks for a call's arguments. Each value is the helper's noun, and its promise."""

    CALL_DELTA = "tool_calls", "with each function call whole, in one delta."
    ARGUMENTS_DELTA = "call_fragments", "with all of a call's arguments in one delta."
    START = "call_arguments", "with each call's arguments on its start."


class Source(Enum):
    """What the helper is given."""

    ITERABLE = "sync"
    ASYNC_ITERABLE = "async"
    ONE_EVENT = "next"  # And the calls that earlier events have left pending.


class Joiner(NamedTuple):
    whole: Whole
    source: Source
    has_dicts: bool  # Python's events are dicts, not the SDK's objects.
    widens: bool  # TypeScript's events have a type that knows no delta with a whole call.


CALL_EVENT, PENDING_CALL = "ToolCallEvent", "PendingToolCall"

# `a→b` reads a field, and `a⇢b` one that may be missing.
PYTHON_BODY = """\
kind = event⇢event_type
call = calls.get(event⇢index)
if kind == "step.start" and event→step→type == "function_call":
\tcalls[event→index] = {"start": event, "text": "", "stop": None}
elif call and kind == "step.delta":
\tif event→delta→type == "arguments_delta":
\t\tcall["text"] += event→delta⇢arguments or ""
\telse:
\t\tyield event
elif call and kind == "step.stop":
\tcall["stop"] = event
else:
\tyield event
# Parallel calls need not stop in order.
while calls and calls[min(calls)]["stop"]:
\tindex = min(calls)
\tstart, text, stop = calls.pop(index).values()
"""
PYTHON_ENDINGS = {
    Whole.CALL_DELTA: """\
step = start→step
arguments = json.loads(text) if text else step⇢arguments or {}
$delta
yield start
yield $event
yield stop
""",
    Whole.ARGUMENTS_DELTA: """\
yield start
if text:
\tdelta = {"type": "arguments_delta", "arguments": text}
\tyield $event
yield stop
""",
    Whole.START: """\
if text:
\tstart→step→arguments = json.loads(text)
yield start
yield stop
""",
}
DICT_DELTA = """\
delta = {"type": "function_call", "id": step["id"], "name": step["name"]}
delta["arguments"] = arguments"""
OBJECT_DELTA = """\
delta = interactions.FunctionCallStep(
\tid=step.id,
\tname=step.name,
\targuments=arguments,
)"""
DICT_EVENT = '{"event_type": "step.delta", "index": index, "delta": delta}'

# `«…»` is for TypeScript alone.
SCRIPT_BODY = """\
const { event_type, index, step, delta } = «(»event ?? {}«) as Fields»;
const call = calls.find((other) => other.index === index);
if (event_type === "step.start" && step.type === "function_call") {
\tcalls.push({ index, step, text: "", start: event });
} else if (call && delta?.type === "arguments_delta") {
\tcall.text += delta.arguments ?? "";
} else if (call && event_type === "step.stop") {
\tcall.stop = event;
} else {
\tyield event;
}
// Parallel calls need not stop in order.
while (calls[0]?.stop) {
"""
SCRIPT_ENDINGS = {
    Whole.CALL_DELTA: """\
const { index, step, text, start, stop } = calls[0];
calls.shift();
const { id, name } = step;
const args = text ? JSON.parse(text) : (step.arguments ?? {});
const delta = { type: "function_call", id, name, arguments: args };
yield start« as Event»;
yield { event_type: "step.delta", index, delta }« as $made»;
yield stop« as Event»;
""",
    Whole.ARGUMENTS_DELTA: """\
const { index, text, start, stop } = calls[0];
calls.shift();
const delta = { type: "arguments_delta", arguments: text };
yield start« as Event»;
if (text) yield { event_type: "step.delta", index, delta }« as Event»;
yield stop« as Event»;
""",
    Whole.START: """\
const { step, text, start, stop } = calls[0];
calls.shift();
if (text) step.arguments = JSON.parse(text);
yield start« as Event»;
yield stop« as Event»;
""",
}
SCRIPT_FIELDS = f"""\
«type Part = {PENDING_CALL}["step"];»
«type Fields = {{ event_type: string; index: number; step: Part; delta?: Part }};»
"""
# A plain `AsyncIterable<Event>` would make the events of an untyped stream `unknown`.
SCRIPT_EVENT = "«type Event = Events extends {}<infer Item> ? Item : Events;»\n"
SCRIPT_TYPES = {
    PENDING_CALL: """{
\tindex: number;
\tstep: { type: string; id?: string; name?: string; arguments?: unknown };
\ttext: string;
\tstart: unknown;
\tstop?: unknown;
}""",
    CALL_EVENT: """{
\tevent_type: "step.delta";
\tevent_id?: string;
\tindex: number;
\tdelta: {
\t\ttype: "function_call";
\t\tid: string;
\t\tname: string;
\t\targuments: Record<string, unknown>;
\t};
}""",
}


def joiner_name(patch: Patch, first_use: ir.Node, joiner: Joiner) -> str:
    """Every fix of a file asks for the same edit, so each kind of helper is added once."""
    style = patch.style(first_use)
    noun, promise = joiner.whole.value
    usual = Source.ITERABLE if style.python else Source.ASYNC_ITERABLE
    words = ["join", *[joiner.source.value] * (joiner.source is not usual), *["raw"] * joiner.has_dicts]
    stem, write = style.joined(*words, *noun.split("_")), _python_joiner if style.python else _script_joiner
    return define(patch, first_use, stem, promise, lambda name: write(patch, first_use, name, joiner))


def _python_joiner(patch: Patch, use: ir.Node, name: str, joiner: Joiner) -> str:
    ending = PYTHON_ENDINGS[joiner.whole].replace("$delta", DICT_DELTA if joiner.has_dicts else OBJECT_DELTA)
    made = "interactions.StepDelta" + ".model_construct" * (joiner.whole is Whole.CALL_DELTA)
    ending = ending.replace("$event", DICT_EVENT if joiner.has_dicts else f"{made}(index=index, delta=delta)")
    body, keyword = PYTHON_BODY + indent(ending, "\t"), "async " * (joiner.source is Source.ASYNC_ITERABLE)
    if joiner.source is not Source.ONE_EVENT:
        body = f"calls = {{}}\n{keyword}for event in events:\n" + indent(body, "\t")
    # Imports in the function hide none of the file's names, and keep an optional SDK optional.
    imports = ["import json\n\n"] * ("json." in body and not is_imported_first("json", use))
    imports += ["from google.genai import interactions\n\n"] * ("StepDelta" in body)
    body = f'"""Yield the events, {joiner.whole.value[1]}"""\n{"".join(imports)}{_with_reads(body, joiner.has_dicts)}'
    parameters = "event, calls" if joiner.source is Source.ONE_EVENT else "events"
    return f"{keyword}def {name}({parameters}):\n" + indent(body, "\t")


def _with_reads(code: str, has_dicts: bool) -> str:
    if has_dicts:
        return re.sub(r"⇢(\w+)", r'.get("\1")', re.sub(r"→(\w+)", r'["\1"]', code))
    return re.sub("[→⇢]", ".", code.replace("event⇢index", 'getattr(event, "index", None)'))


def _script_joiner(patch: Patch, use: ir.Node, name: str, joiner: Joiner) -> str:
    ending = SCRIPT_ENDINGS[joiner.whole].replace("$made", CALL_EVENT if joiner.widens else "Event")
    body, is_async = SCRIPT_BODY + indent(ending, "\t") + "}\n", joiner.source is Source.ASYNC_ITERABLE
    signature = f"«<Event>»(event«: Event», calls«: {PENDING_CALL}[]»)"
    if joiner.source is not Source.ONE_EVENT:
        signature, kind = "«<Events>»(events«: Events»)", f"{'Async' * is_async}Iterable"
        loop = f"for {'await ' * is_async}(const event of events« as {kind}<Event>») {{\n" + indent(body, "\t") + "}\n"
        body = f"{SCRIPT_EVENT.format(kind)}const calls«: {PENDING_CALL}[]» = [];\n{loop}"
    head = f"/** Yields the events, {joiner.whole.value[1]} */\n{'async ' * is_async}function* {name}"
    code = f"{head}{signature} {{\n" + indent(SCRIPT_FIELDS + body, "\t") + "}\n"
    style = patch.style(use)
    types = [_declaration(use, kind) for kind in SCRIPT_TYPES if style.typed and kind in code]
    return "".join(types) + style.typed_only(code)


def _declaration(use: ir.Node, name: str) -> str:
    code, known = use.snippet.code, rf"\btype {name} = " + r"\W+".join(re.findall(r"\w+", "{" + SCRIPT_TYPES[name]))
    if re.search(known.replace("= ", r"= \W+", 1), code):
        return ""
    require(not re.search(rf"\b{name}\b", code), f"the name `{name}` is taken")
    return f"type {name} = {SCRIPT_TYPES[name]};\n\n"
