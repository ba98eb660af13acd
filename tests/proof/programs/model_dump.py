from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

interaction = client.interactions.create(model=MODEL, input="What moves the tides?", tools=[{"type": "google_search"}])
record = interaction.model_dump()
print([item["type"] for item in record["outputs"]])
for item in record.get("outputs") or []:
    for annotation in item.get("annotations") or []:
        print(annotation["title"], annotation["url"])
