"""Substring tests that spare most files, and most functions, from being lowered. They only ever say too much."""

import re

from flake8_interactions import schema

# Each pattern opens with a literal, which the regex engine finds at the speed of a substring test.
# client.interactions, "/interactions", google.genai._interactions, interactions.create(...)
RESOURCE = rb"""nteractions(?:(?<=[./"'`]interactions)\b|(?<=\._interactions)\b|[?!]?\s*\.\s*(?:create|get|cancel)\b)"""
# import { Interactions }, const { interactions } = ai, from google.genai import _interactions
BINDING = rb"nteraction(?<=[\s{,(_.][iI]nteraction)s?(?:\s*[,:})]|\s+as\b|\.\w|[ \t]*[\r\n#])"
# from "gemini-utils", from gemini_tools import
WRAPPER_IMPORT = rb"""from ["']?[\w@./-]*gemini"""
# SimpleNamespace(interactions=fake), {interactions: {create}}
DOUBLE = rb"nteractions(?<=\binteractions)\s*(?:=|:\s*\{)"
START_EVENT = rb"""interaction\.start(?<=["'`]interaction\.start)["'`]"""
CONTENT_EVENT = rb"""content\.(?<=["'`]content\.)(?:start|delta|stop)["'`]"""
# a.outputs, a["outputs"], {outputs}, outputs=...
OUTPUTS = rb"""outputs\b(?<!\woutputs)(?:(?<=[."'`{]outputs)|\s*[,}=:])"""
# The first three of those, but not of `self` or `this`, and not as a key that is written.
OUTPUTS_READ = (
    rb"""outputs\b(?<!\woutputs)(?:(?<=\.outputs)(?<!self\.outputs)(?<!this\.outputs)"""
    rb"""|["'](?<=["']outputs.)(?!:)|[^{}\n]{0,80}\}(?: ?=|\) ?=>|\) ?\{))"""
)
STARTERS = ("nteractions", "outputs", "event_type", "arguments_delta", "evision", *schema.RENAMED_EVENTS)
# Everything but the bytes of a name becomes a space.
SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$#" else 32 for byte in range(256))


def mentions_api(data: bytes) -> bool:
    """Whether the analysis must start in this file. Other files are parsed only when a value leads into them."""
    if b"nteraction" in data and (re.search(RESOURCE, data) or _binds_resource(data) or re.search(START_EVENT, data)):
        return True
    if b"arguments_delta" in data and re.search(rb"""arguments_delta(?<=["'`]arguments_delta)""", data):
        return True
    if b"content." in data and (b"content.delta" in data or b"event_type" in data) and re.search(CONTENT_EVENT, data):
        return True
    return b"evision" in data and (b"i-Revision" in data or b"i-revision" in data)


def _binds_resource(data: bytes) -> bool:
    is_double = b"create" in data and (b"outputs" in data or b"event_type" in data) and re.search(DOUBLE, data)
    is_wrapped = b"gemini" in data and re.search(WRAPPER_IMPORT, data)
    return bool(is_double or ((b"genai" in data or is_wrapped) and re.search(BINDING, data)))


def has_legacy_name(data: bytes) -> bool:
    """Whether it must be looked at if it imports a file that is tied to the API."""
    return bool(b"outputs" in data and re.search(OUTPUTS, data)) or b"interaction.complete" in data


def reads_outputs(data: bytes) -> bool:
    return re.search(OUTPUTS_READ, data) is not None


def may_start_flow(code: str) -> bool:
    """The same, for a function of such a file."""
    return any(word in code for word in STARTERS)


def words_in(code: str) -> set[bytes]:
    return set(code.encode(errors="replace").translate(SEPARATORS).split())


def has_word(data: bytes, name: str) -> bool:
    word, end = name.encode(errors="replace"), 0
    while word and (start := data.find(word, end)) >= 0:
        end = start + len(word)
        if not (data[max(0, start - 1) : start] + data[end : end + 1]).translate(SEPARATORS).strip():
            return True
    return False
