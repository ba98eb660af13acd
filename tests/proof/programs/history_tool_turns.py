from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"
TOOLS = [{"type": "function", "name": "local_time", "parameters": {"type": "object"}}]

history = [{"role": "user", "content": [{"type": "text", "text": "What time is it in Paris and Lima?"}]}]
interaction = client.interactions.create(model=MODEL, input=history, tools=TOOLS, store=False)
history.append({"role": "model", "content": interaction.outputs})
for call in interaction.outputs:
    if call.type == "function_call":
        history.append(
            {
                "role": "user",
                "content": [{"type": "function_result", "call_id": call.id, "name": call.name, "result": "noon"}],
            }
        )
print(client.interactions.create(model=MODEL, input=history, store=False).outputs[-1].text)
