"""What the model replies, as the flat list of items that the legacy schema called `outputs`."""

import json

from tests.proof.service.meaning import text_format

CITIES = ("Paris", "Zürich", "Lima")
THOUGHT = {"type": "thought", "signature": "c2lnbmVk", "summary": [{"type": "text", "text": "Weighing the options."}]}
IMAGE = {"type": "image", "mime_type": "image/png", "data": "iVBORw0KGgo="}
SEARCH_CALL = {"type": "google_search_call", "id": "search-1", "arguments": {"queries": ["tides", "moon"]}}
SEARCH_RESULT = {
    "type": "google_search_result",
    "call_id": "search-1",
    "result": [{"search_suggestions": "<b>tides</b>"}],
}
CITATIONS = [
    {"type": "url_citation", "url": "https://example.org/tides", "title": "Tides", "start_index": 0, "end_index": 5},
    {"type": "url_citation", "url": "https://example.org/moon", "title": "Moon", "start_index": 6, "end_index": 9},
]

OPENING, ENDING = ({"type": "text", "text": text} for text in ("The tide turns. ", "It comes back."))
CALL = {"type": "function_call", "id": "call-1", "name": "tide", "arguments": {"port": "Brest", "day": 2}}
# The models that always give one shape of reply.
SHAPES = {
    "gemini-empty": [],
    "gemini-thought-only": [THOUGHT],
    "gemini-one-text": [THOUGHT, {"type": "text", "text": OPENING["text"] + ENDING["text"]}],
    "gemini-several-texts": [THOUGHT, OPENING, ENDING],
    "gemini-text-then-call": [OPENING, CALL],
    "gemini-text-then-picture": [OPENING, IMAGE],
    "gemini-search": [OPENING, SEARCH_CALL, SEARCH_RESULT, {**ENDING, "annotations": CITATIONS}],
}


def reply(request, conversation):
    latest = conversation[-1]
    prompt = latest.item.get("text", "")
    if "say nothing" in prompt.lower():
        return []
    if request.get("model") in SHAPES:
        return SHAPES[request["model"]]
    tools = request.get("tools", [])
    thoughts = [THOUGHT] if "thinking_level" in request.get("generation_config", {}) else []
    if calls := _function_calls(tools, prompt):
        return [*thoughts, _text("Let me check."), *calls]
    answer = _text(_echo(request, conversation))
    if any(tool["type"] == "google_search" for tool in tools):
        return [*thoughts, SEARCH_CALL, SEARCH_RESULT, {**answer, "annotations": CITATIONS}]
    if "image" in request.get("model", ""):
        return [*thoughts, _text("Here is a sketch."), IMAGE, answer]
    return [*thoughts, answer]


def _text(text):
    return {"type": "text", "text": text}


def _function_calls(tools, prompt):
    """Call each function for each city that the prompt names."""
    names = [tool["name"] for tool in tools if tool["type"] == "function"]
    return [
        {"type": "function_call", "id": f"{name}-{number}", "name": name, "arguments": {"city": city}}
        for name in names
        for number, city in enumerate(CITIES)
        if city in prompt
    ]


def _echo(request, conversation):
    """Say what was asked, so that a fix which changes a request's meaning changes the program's output."""
    heard = " | ".join(map(str, conversation))
    if "system_instruction" in request:
        heard = f"system: {request['system_instruction']} | {heard}"
    wanted = text_format(request)
    if wanted.mime_type == "application/json":
        return json.dumps({"summary": heard, "schema": wanted.schema}, sort_keys=True)
    return f"Heard <{heard}>"
