from __future__ import annotations

import abc
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass
class Chunk:
    type: Literal["text", "reasoning", "tool_call", "usage"]
    value: Any = None


@dataclass
class Completion:
    id: str
    outputs: list[Chunk] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(c.value for c in self.outputs if c.type == "text")


class Provider(abc.ABC):
    @abc.abstractmethod
    async def complete(self, messages: list[Message], **options: Any) -> Completion: ...

    @abc.abstractmethod
    def stream(self, messages: list[Message], **options: Any) -> AsyncIterator[Chunk]: ...
