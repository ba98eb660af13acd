"""Streaming assistant.

Migrated for the May 2026 breaking changes:
  * content.* events are now step.*
  * tool arguments arrive as deltas
"""
import json
import logging

from google import genai

from .devices import TOOL_SPECS, dispatch

LOG = logging.getLogger(__name__)

EV_STEP_START = "step.start"
EV_STEP_DELTA = "step.delta"
EV_DONE = "interaction.complete"  # expect: GIA201


class Assistant(object):
    def __init__(self, send):
        self._send = send
        self._api = genai.Client().interactions
        self._previous = None

    def reply(self, user_input):
        stream = self._api.create(
            model="gemini-3-flash-preview",
            input=user_input,
            tools=TOOL_SPECS,
            previous_interaction_id=self._previous,
            stream=True,
        )
        calls = {}
        for event in stream:
            kind = event.type  # expect: GIA202
            LOG.debug("event %s", kind)
            if kind == EV_STEP_START and event.step.type == "function_call":
                calls[event.index] = {"id": event.step.id, "name": event.step.name, "args": {}}
            elif kind == EV_STEP_DELTA:
                if event.delta.type == "text":
                    self._send({"type": "token", "text": event.delta.text})
                elif event.delta.type == "arguments":  # expect: GIA202
                    fragment = event.delta.partial_arguments  # expect: GIA202
                    try:
                        calls[event.index]["args"].update(json.loads(fragment))  # expect: GIA205
                    except ValueError:
                        LOG.warning("bad tool arguments: %r", fragment)
            elif kind == EV_DONE:
                self._previous = event.interaction.id

        if calls:
            self.reply([
                {"type": "function_result", "call_id": c["id"], "name": c["name"], "result": dispatch(c["name"], c["args"])}
                for c in calls.values()
            ])
