"""What a request means, whichever schema it is written in."""

import json
from dataclasses import dataclass

CONTENT_TYPES = {"text", "image", "audio", "video", "document"}
SPEAKERS = {"user": "user", "user_input": "user", "model": "model", "assistant": "model", "model_output": "model"}


@dataclass(frozen=True)
class Utterance:
    """One content block, thought or tool item of a conversation."""

    speaker: str
    item: dict

    def __str__(self):
        if self.item["type"] == "text":
            return f"{self.speaker}: {self.item['text']}"
        details = {key: value for key, value in self.item.items() if key != "type" and value is not None}
        return f"{self.speaker}: {self.item['type']} {json.dumps(details, sort_keys=True, ensure_ascii=False)}"


@dataclass(frozen=True)
class TextFormat:
    mime_type: str = "text/plain"
    schema: dict | None = None


def as_list(value):
    return value if isinstance(value, list) else [value]


def utterances(value, speaker="user"):
    """Flatten an `input`. The bounds of turns and steps are dropped: a right migration moves them."""
    if isinstance(value, str):
        return [Utterance(speaker, {"type": "text", "text": value})]
    if isinstance(value, list):
        return [utterance for entry in value for utterance in utterances(entry, speaker)]
    wrapper = value.get("role") or value["type"]
    if wrapper in SPEAKERS:
        return utterances(value.get("content") or [], SPEAKERS[wrapper])
    if value["type"] in CONTENT_TYPES:
        return [Utterance(speaker, value)]
    return [Utterance("tool" if value["type"].endswith("_result") else "model", value)]


def text_format(request):
    for entry in as_list(request.get("response_format", [])):
        if entry.get("type") == "text":
            return TextFormat(entry.get("mime_type", "text/plain"), entry.get("schema"))
        if entry.get("type") not in CONTENT_TYPES:
            return TextFormat(request.get("response_mime_type", "application/json"), entry)
    return TextFormat(request.get("response_mime_type", "text/plain"))
