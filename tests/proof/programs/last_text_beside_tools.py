from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"
TOOLS = [{"type": "function", "name": "weather", "parameters": {"type": "object"}}]


def by_exception(prompt):
    reply = client.interactions.create(model=MODEL, input=prompt, tools=TOOLS)
    try:
        return reply.outputs[-1].text
    except (AttributeError, IndexError, TypeError):
        return "(no final text)"


def by_attribute(prompt):
    reply = client.interactions.create(model=MODEL, input=prompt, tools=TOOLS)
    if hasattr(reply, "outputs") and reply.outputs:
        return reply.outputs[-1].text if hasattr(reply.outputs[-1], "text") else reply.outputs[-1].name
    return "(empty)"


for prompt in ("Greet me.", "Weather in Lima?", "Say nothing."):
    print(by_exception(prompt), "|", by_attribute(prompt))
