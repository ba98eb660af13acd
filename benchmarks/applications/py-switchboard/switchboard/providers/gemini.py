from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any, cast

from ..base import Chunk, Completion, Message, Provider

if TYPE_CHECKING:
    from google.genai.interactions import Interaction, InteractionSSEEvent, TurnParam  # expect: GIA501

log = logging.getLogger(__name__)

_ROLES = {"user": "user", "assistant": "model"}


class GeminiProvider(Provider):
    """Provider backed by the (beta) Interactions API."""

    def __init__(self, model: str, api_key: str | None = None) -> None:
        try:
            from google import genai
        except ImportError as exc:
            raise ImportError("pip install 'switchboard-llm[google]'") from exc
        self._client = genai.Client(api_key=api_key)
        self._model = model

    def _convert(self, messages: list[Message]) -> tuple[str | None, list[TurnParam]]:
        system = None
        turns: list[TurnParam] = []
        for m in messages:
            if m.role == "system":
                system = m.content
                continue
            turns.append({"role": _ROLES[m.role], "content": [{"type": "text", "text": m.content}]})  # expect: GIA402
        return system, turns

    def _build_request(self, messages: list[Message], options: dict[str, Any]) -> dict[str, Any]:
        system, turns = self._convert(messages)
        request: dict[str, Any] = {"model": self._model, "input": turns, "store": False}
        if system:
            request["system_instruction"] = system
        if tools := options.get("tools"):
            request["tools"] = [{"type": "function", **t} for t in tools]
        if (schema := options.get("json_schema")) is not None:
            request["response_mime_type"] = "application/json"  # expect: GIA301
            request["response_format"] = schema
        return request

    async def complete(self, messages: list[Message], **options: Any) -> Completion:
        raw = cast("Interaction", await self._client.aio.interactions.create(**self._build_request(messages, options)))
        completion = Completion(raw.id)
        for block in raw.outputs or ():  # expect: GIA101
            if block.type == "text":
                completion.outputs.append(Chunk("text", block.text))
            elif block.type == "function_call":
                completion.outputs.append(Chunk("tool_call", (block.id, block.name, block.arguments)))
        return completion

    async def stream(self, messages: list[Message], **options: Any) -> AsyncIterator[Chunk]:
        events = await self._client.aio.interactions.create(stream=True, **self._build_request(messages, options))
        async for event in events:
            if (chunk := self._translate(event)) is not None:
                yield chunk

    def _translate(self, event: InteractionSSEEvent) -> Chunk | None:
        match event.event_type:
            case "content.start":  # expect: GIA201
                log.debug("block %s opened: %s", event.index, event.content.type)  # expect: GIA203
            case "content.delta":  # expect: GIA201
                delta = event.delta
                match delta.type:
                    case "text":
                        return Chunk("text", delta.text)
                    case "thought_summary":
                        return Chunk("reasoning", getattr(delta.content, "text", ""))
                    case "function_call":  # expect: GIA204
                        return Chunk("tool_call", (delta.id, delta.name, delta.arguments))
            case "interaction.complete":  # expect: GIA201
                return Chunk("usage", event.interaction.usage)
            case "error":
                raise RuntimeError(event.error.message)
        return None
