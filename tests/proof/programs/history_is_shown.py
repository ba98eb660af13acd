"""The turns are counted, trimmed and shown, so they keep their shape."""

from google import genai

client = genai.Client()
tools = [{"type": "function", "name": "population", "parameters": {"type": "object"}}]
settings = {"model": "gemini-3-flash-preview", "tools": tools, "generation_config": {"thinking_level": "low"}}

history = [{"role": "user", "content": "Is Lima big?"}]
reply = client.interactions.create(input=history, **settings)
history.append({"role": "model", "content": reply.outputs})
calls = [item for item in reply.outputs if item.type == "function_call"]
results = [{"type": "function_result", "call_id": call.id, "name": call.name, "result": "many"} for call in calls]
history.append({"role": "user", "content": results})

print(len(history), [turn["role"] for turn in history])
print(client.interactions.create(input=history[-3:], **settings).outputs[-1].text)
