from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

history = [{"role": "user", "content": "Knock knock."}]
first = client.interactions.create(model=MODEL, input=history, store=False)
history.extend(first.steps)
history.append({"role": "user", "content": [{"type": "text", "text": "Lettuce."}]})
print(client.interactions.create(model=MODEL, input=history, store=False).output_text)
