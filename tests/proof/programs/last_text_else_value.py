from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"


def caption(prompt):
    reply = client.interactions.create(model=MODEL, input=prompt)
    return reply.outputs[-1].text if reply.outputs else "(no caption)"


def subtitle(prompt):
    reply = client.interactions.create(model=MODEL, input=prompt)
    text = None
    if reply.outputs and len(reply.outputs) > 0:
        text = reply.outputs[-1].text
    return text


for prompt in ("Caption a harbour.", "Say nothing."):
    print(repr(caption(prompt)), repr(subtitle(prompt)))
