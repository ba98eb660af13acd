import asyncio

from google import genai


async def main():
    client = genai.Client()
    stream = await client.aio.interactions.create(
        model="gemini-3-flash-preview", input="When is high tide?", tools=[{"type": "google_search"}], stream=True
    )
    answer, sources = "", []
    async for event in stream:
        match event.event_type:
            case "content.delta" if event.delta.type == "text":
                answer += event.delta.text
            case "content.delta" if event.delta.type == "text_annotation":
                sources += [annotation.url for annotation in event.delta.annotations]
            case "interaction.complete":
                print(event.interaction.status, answer, sources)


asyncio.run(main())
