from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"
TOOLS = [{"type": "function", "name": "get_weather", "parameters": {"type": "object"}}]


def advise(question):
    interaction = client.interactions.create(model=MODEL, input=question, tools=TOOLS)
    results = []
    for output in interaction.outputs or []:
        if output.type == "function_call":
            forecast = f"sunny in {output.arguments['city']}"
            results.append({"type": "function_result", "call_id": output.id, "name": output.name, "result": forecast})
    if not results:
        return "no tool was needed"
    final = client.interactions.create(model=MODEL, input=results, previous_interaction_id=interaction.id)
    return final.outputs[-1].text


for question in ("Umbrella in Paris?", "Zürich or Lima?", "Say nothing."):
    print(advise(question))
