import asyncio

from google import genai


class Translator:
    def __init__(self):
        self._client = genai.Client()

    async def translate(self, text: str) -> str:
        response = await self._client.aio.interactions.create(
            model="gemini-3-flash-preview", input=text, system_instruction="Translate into Welsh."
        )
        if not response.outputs:
            raise LookupError("the model gave no translation")
        last = response.outputs[-1]  # Thoughts come first.
        return last.text


async def main():
    translator = Translator()
    for text in ("Good morning", "Say nothing."):
        try:
            print(await translator.translate(text))
        except LookupError as error:
            print("failed:", error)


asyncio.run(main())
