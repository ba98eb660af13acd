from __future__ import annotations

import json
import logging
from collections.abc import Callable

from google import genai
from google.genai import interactions as gi

log = logging.getLogger(__name__)

RUN_SQL = {
    "type": "function",
    "name": "run_sql",
    "description": "Run a read-only DuckDB query.",
    "parameters": {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"]},
}


class Copilot:
    def __init__(self, client: genai.Client, run_sql: Callable[[str], list], max_steps: int = 8):
        self.client = client
        self.run_sql = run_sql
        self.max_steps = max_steps
        self.outputs: list[list] = []  # result tables, newest last

    def ask(self, question: str) -> str:
        next_input: str | list[gi.StepParam] = question
        previous = None
        for _ in range(self.max_steps):
            text, calls, previous = self._turn(next_input, previous)
            if not calls:
                return text
            next_input = []
            for call in calls:
                self.outputs.append(self.run_sql(call["arguments"]["sql"]))
                next_input.append(
                    {
                        "type": "function_result",
                        "call_id": call["id"],
                        "name": call["name"],
                        "result": [{"type": "text", "text": json.dumps(self.outputs[-1], default=str)}],
                    }
                )
        raise TimeoutError("too many tool calls")

    def _turn(self, turn_input, previous):
        text, pending, calls = "", {}, []
        for event in self.client.interactions.create(
            model="gemini-3.5-flash", input=turn_input, tools=[RUN_SQL], previous_interaction_id=previous, stream=True
        ):
            if event.event_type == "interaction.created":
                previous = event.interaction.id
            elif event.event_type == "step.start":
                step = event.step
                if step.type == "function_call":
                    pending[event.index] = {"id": step.id, "name": step.name, "arguments": step.arguments or {}, "raw": ""}
            elif event.event_type == "step.delta":
                if event.delta.type == "text":
                    text += event.delta.text
                elif event.delta.type == "arguments_delta":
                    pending[event.index]["raw"] += event.delta.arguments or ""
            elif event.event_type == "step.stop" and event.index in pending:
                call = pending.pop(event.index)
                if call["raw"]:
                    call["arguments"] = json.loads(call["raw"])
                calls.append(call)
            elif event.event_type == "error":
                log.error("stream error: %s", event.error)
        return text, calls, previous
