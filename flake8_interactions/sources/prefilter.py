"""Substring tests that spare most files from being parsed."""

import re

from flake8_interactions import schema

# Each pattern opens with a literal, which the regex engine finds at the speed of a substring test.
# client.interactions, "/interactions", google.genai._interactions, interactions.create(...)
RESOURCE = re.compile(
    rb"""nteractions(?:(?<=[./"'`]interactions)\b|(?<=\._interactions)\b|[?!]?\s*\.\s*(?:create|get|cancel)\b)"""
)
# import { Interactions }, const { interactions } = ai, from google.genai import _interactions
BINDING = re.compile(rb"nteractions(?<=[\s{,(_][iI]nteractions)(?:\s*[,:})]|\s+as\b|\.\w|[ \t]*[\r\n#])")
# SimpleNamespace(interactions=fake), {interactions: {create}}
DOUBLE = re.compile(rb"nteractions(?<=\binteractions)\s*(?:=|:\s*\{)")
# A comment, the import of a module of that name, or a server's own route says nothing. A doctest's line does.
IDLE_LINE = re.compile(rb"[ \t]*(?:#|//|\*\s|(?:from|import|export|\})[^=(]*$|@\w+\.(?:get|post|delete|route)\()")
MAX_LINE = 300
EVENT_NAMES = tuple(name.encode() for name in sorted(schema.TELLING_EVENTS))
ARGUMENTS_DELTA = re.compile(rb"""arguments_delta(?<=["'`]arguments_delta)""")

# Everything but the bytes of a name becomes a space.
SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$#" else 32 for byte in range(256))

# A file without one of these gets no finding from the values that it exchanges with the modules that it imports.
SYMPTOMS = (
    *(b"outputs", b"steps", b'"role"', b"'role'", b"role=", b"event_type", b".delta", b'"step.', b"'step.", b"loads("),
    *(b"response_mime_type", b"response_format", b"response_modalities", b"image_config", b"evision"),
    *(name.encode() for name in sorted(schema.OUTPUT_PROPERTIES)),
    *(b"total_reasoning_tokens", b"user_input", b"function_result", b"validate_json", b".role"),
)


def mentions_api(data: bytes) -> bool:
    """Whether the analysis must start in this file. Other files are parsed only when a value leads into them."""
    if b"nteraction" in data and (_names_resource(data) or _binds_resource(data)):
        return True
    if b"event_type" in data and any(name in data for name in EVENT_NAMES):
        return True
    return b"arguments_delta" in data and ARGUMENTS_DELTA.search(data) is not None


def _names_resource(data: bytes) -> bool:
    for match in RESOURCE.finditer(data):
        line = data[max(0, match.start() - MAX_LINE) : match.start()].rpartition(b"\n")[2]
        if b"genai" in line or b"\r" in line or not IDLE_LINE.match(line):
            return True
    return False


def _binds_resource(data: bytes) -> bool:
    is_double = b"create" in data and (b"outputs" in data or b"event_type" in data) and DOUBLE.search(data)
    return bool(is_double or (b"genai" in data and BINDING.search(data)))


def may_get_findings(data: bytes) -> bool:
    tests_status = b"status" in data and (b'"error"' in data or b"'error'" in data)
    return tests_status or any(word in data for word in SYMPTOMS) or mentions_api(data)
