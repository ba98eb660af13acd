from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

for event in client.interactions.create(model=MODEL, input="Hum a tune.", stream=True):
    if event.type == "step.delta" and event.delta.type == "text":
        print(event.delta.text, end="")
    elif event.type == "interaction.completed":
        print("\n" + event.interaction.status)
