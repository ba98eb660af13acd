"""Helpers that accept both the steps schema (SDK >= 2) and the legacy one."""

from typing import Any


def field(obj: Any, name: str, default: Any = None) -> Any:
    if isinstance(obj, dict):
        return obj.get(name, default)
    return getattr(obj, name, default)


def content_items(interaction: Any) -> list[Any]:
    steps = field(interaction, "steps")
    if steps:
        return [
            item
            for step in steps
            if field(step, "type") == "model_output"
            for item in field(step, "content") or []
        ]
    # Legacy schema (before May 2026)
    return list(field(interaction, "outputs") or [])


def report_text(interaction: Any) -> str:
    return "\n\n".join(field(i, "text") or "" for i in content_items(interaction) if field(i, "type") == "text")


def citations(interaction: Any) -> dict[str, str]:
    found = {}
    for item in content_items(interaction):
        for note in field(item, "annotations") or []:
            if field(note, "type") == "url_citation":
                found[field(note, "url")] = field(note, "title") or "untitled"
    return found


def thought_tokens(interaction: Any) -> int:
    usage = field(interaction, "usage")
    return field(usage, "total_thought_tokens") or field(usage, "total_reasoning_tokens") or 0
