from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

draft = client.interactions.create(model="gemini-3-pro-image", input="Sketch a bridge.")
print(draft.outputs[0].text)

stored = client.interactions.get(draft.id)
first, *others = stored.outputs
print(first.text, [item.type for item in others])
