import asyncio

from google import genai

client = genai.Client()


async def ask(prompt):
    print("asking:", prompt)
    return await asyncio.to_thread(client.interactions.create, model="gemini-3-pro-image", input=prompt)


async def main():
    print(" / ".join(part.text for part in (await ask("Draw a fox.")).outputs if part.type == "text"))
    print((await ask("Draw a crow.")).outputs[-1].text)


asyncio.run(main())
