import json

from google import genai

client = genai.Client()
schema = {"type": "object", "properties": {"summary": {"type": "string"}}, "required": ["summary"]}
stream = client.interactions.create(
    model="gemini-3-flash-preview",
    input="Summarize the plot of Hamlet.",
    response_format={"type": "text", "mime_type": "application/json", "schema": schema},
    stream=True,
)

text = ""
for event in stream:
    if event.event_type == "step.delta" and event.delta.type == "text":
        text += event.delta.text  # A delta can end anywhere, even inside a string.

result = json.loads(text)
print(result["summary"])
