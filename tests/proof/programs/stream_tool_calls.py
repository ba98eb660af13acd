import json

from google import genai

client = genai.Client()
TOOLS = [{"type": "function", "name": "get_weather", "parameters": {"type": "object"}}]


def ask(prompt):
    calls = []
    for event in client.interactions.create(model="gemini-3-flash-preview", input=prompt, tools=TOOLS, stream=True):
        kind = getattr(event, "event_type", None)
        if kind == "content.delta":
            delta = event.delta
            if delta.type == "text":
                print(delta.text, end="")
            elif delta.type == "function_call":
                if delta.arguments["city"] == "Paris":
                    continue
                calls.append(delta)
            else:
                print("something else")
        elif kind == "interaction.complete":
            print(event.interaction.status)
    return calls


for call in ask("Paris, Zürich or Lima?"):
    print(call.id, call.name, json.dumps(call.arguments))
