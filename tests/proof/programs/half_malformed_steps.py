from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

history = [{"type": "user_input", "content": "Pick a card."}]
first = client.interactions.create(model=MODEL, input=history, store=False)
history.append(first.steps)
history.append({"type": "user_input", "content": "Which one?"})
print(client.interactions.create(model=MODEL, input=history, store=False).output_text)
