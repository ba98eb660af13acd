import asyncio

from google import genai
from google.genai.interactions import ContentDelta

TOOLS = [{"type": "function", "name": "get_weather", "parameters": {"type": "object"}}]


class Agent:
    def __init__(self):
        self.client = genai.Client()

    async def run(self, prompt):
        stream = await self.client.aio.interactions.create(
            model="gemini-3-flash-preview", input=prompt, tools=TOOLS, stream=True
        )
        async for event in stream:
            self._handle(event)

    def _handle(self, event):
        if not isinstance(event, ContentDelta):
            return
        match event.delta.type:
            case "function_call":
                print(event.delta.id, event.delta.name, event.delta.arguments)
            case "text":
                print(event.delta.text)


asyncio.run(Agent().run("Zürich or Lima?"))
