from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

interaction = client.interactions.create(
    model=MODEL,
    input="Why are there two tides a day?",
    tools=[{"type": "google_search"}],
    generation_config={"thinking_level": "high", "thinking_summaries": "auto"},
)
print([part.text for item in interaction.outputs if item.type == "thought" for part in item.summary])
search = next((item for item in interaction.outputs if item.type == "google_search_call"), None)
print(search.arguments.queries if search else "no search")
print(any(item.type in ("function_call", "code_execution_call") for item in interaction.outputs))
