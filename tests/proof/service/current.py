"""A reply in the current schema."""

import json
from itertools import groupby, zip_longest

from tests.proof.service.deltas import deltas, fragments, opening
from tests.proof.service.meaning import CONTENT_TYPES

CREATED = "interaction.created"
COMPLETED = "interaction.completed"


def body(items, prompt):
    steps = [{"type": "user_input", "content": prompt}] if prompt else []
    steps += _steps(items)
    return {"steps": steps} if steps else {}


def events(items):
    for are_calls, run in groupby(enumerate(_steps(items)), lambda pair: pair[1]["type"] == "function_call"):
        streams = [_step_events(index, step) for index, step in run]
        # Parallel calls take turns, which only a reader that minds `index` survives.
        for batch in zip_longest(*streams) if are_calls else streams:
            yield from filter(None, batch)


def _steps(items):
    for is_content, run in groupby(items, lambda item: item["type"] in CONTENT_TYPES):
        members = list(run)
        yield from [{"type": "model_output", "content": members}] if is_content else members


def _step_events(index, step):
    yield {"event_type": "step.start", "index": index, "step": opening(step)}
    for item in step.get("content", [step]):
        for delta in _deltas(item):
            yield {"event_type": "step.delta", "index": index, "delta": delta}
    yield {"event_type": "step.stop", "index": index}


def _deltas(item):
    for delta in deltas(item):
        if delta["type"] == "function_call":
            for fragment in fragments(json.dumps(delta["arguments"])):
                yield {"type": "arguments_delta", "arguments": fragment}
        elif delta["type"] == "text_annotation":
            yield {**delta, "type": "text_annotation_delta"}
        else:
            yield {key: value for key, value in delta.items() if key not in ("id", "call_id")}
