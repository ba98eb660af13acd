"""The caller waits for the error of a reply without text, which `output_text` would not raise."""

from google import genai

client = genai.Client()


def answer(prompt):
    return client.interactions.create(model="gemini-3-flash-preview", input=prompt).outputs[-1].text


for prompt in "Name a river.", "Say nothing.":
    try:
        print(answer(prompt))
    except Exception:
        print("Sorry, try again.")
