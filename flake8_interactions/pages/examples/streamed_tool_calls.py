import json

from google import genai

client = genai.Client()
parameters = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
stream = client.interactions.create(
    model="gemini-3-flash-preview",
    input="What is the weather in Paris and in Zürich?",
    tools=[{"type": "function", "name": "get_weather", "parameters": parameters}],
    stream=True,
)

# Both by event.index, which keeps parallel calls apart.
calls = {}
fragments = {}
for event in stream:
    if event.event_type == "step.start" and event.step.type == "function_call":
        calls[event.index] = event.step  # Only this event has the id and the name.
        fragments[event.index] = ""
    elif event.event_type == "step.delta" and event.delta.type == "arguments_delta" and event.index in calls:
        fragments[event.index] += event.delta.arguments or ""
    elif event.event_type == "step.stop" and event.index in calls:
        call = calls.pop(event.index)
        text = fragments.pop(event.index)
        arguments = json.loads(text) if text else call.arguments  # Only now is the JSON whole.
        print(call.id, call.name, arguments["city"])
