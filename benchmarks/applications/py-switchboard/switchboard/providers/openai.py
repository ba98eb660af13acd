from openai import AsyncOpenAI

from ..base import Chunk, Completion, Provider


class OpenAIProvider(Provider):
    def __init__(self, model):
        self._client, self._model = AsyncOpenAI(), model

    def _convert(self, messages):
        return [{"role": m.role, "content": m.content} for m in messages]

    async def complete(self, messages, **options):
        response = await self._client.responses.create(model=self._model, input=self._convert(messages))
        return Completion(response.id, outputs=[Chunk("text", response.output_text)])

    async def stream(self, messages, **options):
        async with self._client.chat.completions.stream(model=self._model, messages=self._convert(messages)) as stream:
            async for event in stream:
                if event.type == "content.delta":
                    yield Chunk("text", event.delta)
