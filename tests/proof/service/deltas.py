"""How an item is cut up for a stream, in the legacy schema's words."""

FRAGMENT_LENGTH = 7  # Short enough to cut through JSON's keys and escapes.
EMPTY_FIELDS = {"text": "", "arguments": {}, "result": []}


def fragments(text):
    return [text[start : start + FRAGMENT_LENGTH] for start in range(0, len(text), FRAGMENT_LENGTH)]


def opening(item):
    """What a start event shows: which item this is, and nothing of its payload."""
    identity = {key: item[key] for key in ("type", "id", "call_id", "name") if key in item}
    return identity | {key: empty for key, empty in EMPTY_FIELDS.items() if key in item}


def deltas(item):
    if item["type"] == "text":
        for fragment in fragments(item["text"]):
            yield {"type": "text", "text": fragment}
        if "annotations" in item:
            yield {"type": "text_annotation", "annotations": item["annotations"]}
    elif item["type"] == "thought":
        for part in item["summary"]:
            yield {"type": "thought_summary", "content": part}
        yield {"type": "thought_signature", "signature": item["signature"]}
    else:
        yield item
