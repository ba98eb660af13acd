"""GIA402, GIA403 and GIA404: what may stand in a request's `input`."""

from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import phrase
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.histories import (
    Entry,
    History,
    Kind,
    elements_of,
    histories,
    is_string,
    outputs_within,
    role_keys,
)
from flake8_interactions.flow.questions.legacy import outputs_reads
from flake8_interactions.flow.questions.requests import comes
from flake8_interactions.flow.questions.results import is_refused
from flake8_interactions.flow.roles import Evidence, Role
from flake8_interactions.flow.values import Api, Object, Plain, Shape, Value, objects, strings, value_of
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir

TURN = Rule(
    "GIA402",
    "turn-in-input",
    Severity.ERROR,
    Symptom.REJECTED,
    "`input` no longer takes turns with a `role`",
    "Send steps: the type `user_input` or `model_output`, with a list of blocks as `content`. Tool calls, their "
    "results and thoughts are steps of their own.",
)
MIXED_HISTORY = Rule(
    "GIA403",
    "mixed-history",
    Severity.ERROR,
    Symptom.REJECTED,
    "One history mixes steps with legacy entries",
    "Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.",
)
MALFORMED_STEP = Rule(
    "GIA404",
    "malformed-step",
    Severity.ERROR,
    Symptom.REJECTED,
    "The steps in `input` are malformed",
    "`input` takes one flat list of steps, and a step's `content` is a list of blocks.",
)
ROLE_KEYS = '"role"', "'role'", "role="
STEPS_WITH_CONTENT = schema.CONTENT_STEP_TYPES | {schema.SYSTEM_STEP}
LEGACY_KINDS = {Kind.OUTPUT: "`outputs`", Kind.TURN: "turns", Kind.BLOCK: "bare content blocks"}


def _entries(facts: Facts, *kinds: Kind) -> Iterator[tuple[History, Entry]]:
    for history in facts.once(histories):
        yield from ((history, entry) for entry in history.of_kind(*kinds))


@checks(TURN, *ROLE_KEYS, common=(*ROLE_KEYS, "role:", "role,"))
def turn(facts: Facts) -> Iterator[Report]:
    for history, entry in _entries(facts, Kind.TURN):
        assert isinstance(entry.value, Object)
        writes = {write.key: write for write in entry.value.writes("role")}
        for key in role_keys(entry.value):
            write = writes.get(key)
            roles = {schema.ROLE_STEPS.get(role, "user_input") for role in strings(value_of(write) if write else [])}
            step = f'{{"type": "{min(roles) if len(roles) == 1 else "user_input"}", "content": [...]}}'
            owner = write.owner if write else entry.value
            if owner is entry.value or comes(facts, history.send, owner, entry.write, as_part=True):
                message = phrase(
                    key,
                    f"`input` no longer takes turns with a `role`; send the step `{step}` for text and media, and each "
                    "tool item or thought as a step of its own",
                )
                fix = partial(fixes.histories.convert_history, facts, key)
                yield Report(key, message, history.send.origin, fix, is_sent=True)


@checks(MIXED_HISTORY, "steps", "user_input", "function_result", in_builders=(".steps", "user_input"))
def mixed_history(facts: Facts) -> Iterator[Report]:
    turns = objects(entry.value for _, entry in _entries(facts, Kind.TURN))
    for history in facts.once(histories):
        legacy = _mixed_in(facts, history)
        # A turn's content could hold calls and thoughts. It is the turn that GIA402 reports.
        if not legacy or any(history.holder in turn.stored("content") for turn in turns):
            continue
        message = f"This history mixes steps with {' and '.join(legacy)}; make every entry a step"
        for send, write in history.sends:
            if write.key:
                fix = partial(fixes.histories.convert_history, facts, write.key)
                yield Report(write.key, message, send.origin, fix, is_sent=True)


def _mixed_in(facts: Facts, history: History) -> list[str]:
    """What stands among the history's steps and is none. `outputs` that are a fallback never get there."""
    replayed = facts.once(outputs_reads).replayed
    kinds = {
        entry.kind
        for entry in history.entries
        if entry.kind is not Kind.OUTPUT or any(outputs.token in replayed for outputs in outputs_within((entry.value,)))
    }
    if Kind.BLOCK in kinds and any(body.readers("input") for body in history.send.bodies):
        kinds.remove(Kind.BLOCK)  # Code that adds to whatever `input` holds may be given only requests without steps.
    # First a prompt, then results.
    is_reused = any(part.readers("clear") or part.writes("length") for part in objects([history.holder], Shape.LIST))
    has_steps = kinds & {Kind.STEP, Kind.STEPS} or ({Kind.RESULT, Kind.BLOCK} <= kinds and not is_reused)
    return [name for kind, name in LEGACY_KINDS.items() if kind in kinds] if has_steps else []


@checks(
    MALFORMED_STEP, "steps", *schema.MOVED_TYPES, *STEPS_WITH_CONTENT, common=("steps", "function_result", ".delta")
)
def malformed_step(facts: Facts) -> Iterator[Report]:
    for history, entry in _entries(facts, Kind.STEPS, Kind.STEP, Kind.RESULT):
        source, node = history.send.origin, _written(entry)
        if node and entry.kind is Kind.STEPS:
            message = phrase(
                node, "A list of steps is nested in the history; spread it: `[*steps, ...]` or `extend(steps)`"
            )
            yield Report(node, message, source, partial(fixes.malformed.spread_steps, entry), is_sent=True)
        elif node and history.holder is None and not _is_only_declared(entry):
            yield Report(
                node,
                "A single step is no valid `input`; put it in a list",
                source,
                partial(fixes.malformed.wrap_in_list, node, entry),
                is_sent=True,
            )
    for history, entry in _entries(facts, Kind.STEP, Kind.RESULT, Kind.UNKNOWN):
        for step in objects([entry.value], Shape.RECORD, Shape.INSTANCE):
            reports = *_wrong_content(step), *_refused_result(step)
            yield from (report._replace(origin=history.send.origin) for report in reports)


def _wrong_content(step: Object) -> Iterator[Report]:
    types = set(strings(step.stored("type")))
    if not (step.node and types and types <= STEPS_WITH_CONTENT):
        return
    content = step.stored("content")
    lists = objects(content, Shape.LIST)
    if any(map(is_string, content)) and not lists:
        message = phrase(step.node, 'A step\'s `content` cannot be a string; write `[{"type": "text", "text": ...}]`')
        yield Report(step.node, message, None, partial(fixes.malformed.wrap_text, step), is_sent=True)
    items = [value for value in content if isinstance(value, Api)] + [v for part in lists for v in elements_of(part)]
    if any(map(_is_tool_item, items)):
        message = "A tool item or a thought cannot be inside `content`; put it in the history as a step of its own"
        yield Report(step.node, message, is_sent=True)


def _is_tool_item(item: Value) -> bool:
    if isinstance(item, Api):
        return item.role in (Role.STEP, Role.STEPS) and not item.types.isdisjoint(schema.MOVED_TYPES)
    types = set(strings(item.stored("type"))) if isinstance(item, Object) else set()
    # Code that looks at its type on the way may sort it out.
    return isinstance(item, Object) and bool(types) and types <= schema.MOVED_TYPES.keys() and not item.readers("type")


def _refused_result(step: Object) -> Iterator[Report]:
    results = step.stored("result") if strings(step.stored("type")) == ["function_result"] else []
    # A field that is only ever None is filled by code that we do not see.
    is_unset = results == [Plain.NONE] and any(isinstance(w.value_node, ir.Attribute) for w in step.writes("result"))
    if step.node and results and all(map(is_refused, results)) and not is_unset:
        message = "A function's `result` must be a string, an object or a list of content blocks; wrap it as "
        yield Report(step.node, phrase(step.node, message + '`{"result": ...}`'), is_sent=True)


def _is_only_declared(entry: Entry) -> bool:
    """A cast to a step's type is often put on a list, to quiet the compiler."""
    return isinstance(entry.value, Api) and entry.value.origin.evidence is Evidence.TYPE


def _written(entry: Entry) -> ir.Node | None:
    """Where the entry is put in its place. A literal that is handed to a wrapper is at fault itself."""
    made = entry.value.node if isinstance(entry.value, Object) and entry.value.shape is Shape.RECORD else None
    return made if made and isinstance(made.parent, ir.Call) else entry.write.value_node
