"""Turn raw API objects into plain results."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class ResearchResult:
    interaction_id: str
    status: str
    report: str = ""
    thoughts: list[str] = field(default_factory=list)
    usage: dict[str, int] = field(default_factory=dict)


def extract_usage(interaction: Any) -> dict[str, int]:
    usage = getattr(interaction, "usage", None)
    if usage is None:
        return {}
    return {
        "input": getattr(usage, "total_input_tokens", 0) or 0,
        "output": getattr(usage, "total_output_tokens", 0) or 0,
        "reasoning": getattr(usage, "total_reasoning_tokens", 0) or 0,  # expect: GIA105
    }


def to_result(interaction: Any) -> ResearchResult:
    result = ResearchResult(interaction.id, str(getattr(interaction, "status", "unknown")))
    result.usage = extract_usage(interaction)

    if not hasattr(interaction, "outputs") or not interaction.outputs:  # expect: GIA101, GIA101
        return result

    texts: list[str] = []
    for output in interaction.outputs:  # expect: GIA101
        kind = getattr(output, "type", None)
        if kind == "thought":
            result.thoughts.extend(s.text for s in getattr(output, "summary", None) or [])
        elif getattr(output, "text", None):
            texts.append(output.text)
    result.report = "\n\n".join(texts)
    return result
