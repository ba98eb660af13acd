"""The requests that the current service answers with HTTP 400."""

from tests.proof.service.meaning import CONTENT_TYPES, as_list


def refusal(request):
    """Why the request is invalid, or None."""
    if "response_mime_type" in request:
        return "response_mime_type was removed"
    if "continuation_token" in request or isinstance(request["input"], str):
        return None
    entries = as_list(request["input"])
    if not all(isinstance(entry, dict) for entry in entries):
        return "an entry of input is not an object"
    if any("role" in entry for entry in entries):
        return "turns were removed"
    steps = [entry for entry in entries if entry["type"] not in CONTENT_TYPES]
    if steps and not isinstance(request["input"], list):
        return "a step is outside a list"
    if 0 < len(steps) < len(entries):
        return "content blocks are mixed with steps"
    contents = [step["content"] for step in steps if step.get("content") is not None]
    if not all(isinstance(content, list) for content in contents):
        return "a step's content is not a list"
    if not all(isinstance(item, dict) and item["type"] in CONTENT_TYPES for content in contents for item in content):
        return "a step's content holds something other than content blocks"
    return None
