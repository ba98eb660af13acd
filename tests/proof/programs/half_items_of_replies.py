from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

first = client.interactions.create(model=MODEL, input="Name a river.")
history = [{"role": "user", "content": "Name a river."}, {"role": "model", "content": first.outputs[-1]}]
second = client.interactions.create(model=MODEL, input=history, tools=[{"type": "google_search"}])
for item in second.steps:
    if item.type == "text":
        print(item.text)
        for citation in item.annotations:
            print(getattr(citation, "source", None))
