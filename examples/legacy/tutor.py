"""A language tutor, written for the legacy schema."""

from google import genai

MODEL = "gemini-3-flash-preview"
client = genai.Client()


def text_of(reply):
    return reply.outputs[-1].text


def correct(sentence: str):
    history = [{"role": "user", "content": f"Correct my French: {sentence}"}]
    return text_of(client.interactions.create(model=MODEL, input=history))


print(correct("Je suis allé à le marché."))
