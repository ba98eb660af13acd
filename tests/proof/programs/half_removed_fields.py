from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

interaction = client.interactions.create(model=MODEL, input="Explain tides.", tools=[{"type": "google_search"}])
print("thought for", interaction.usage.total_reasoning_tokens, "tokens")
for step in interaction.steps:
    if step.type == "google_search_result":
        for result in step.result:
            print(result.rendered_content)
    elif step.type == "model_output":
        for block in step.content:
            for annotation in block.annotations or []:
                if annotation.type == "url_citation":
                    print(annotation.source)
