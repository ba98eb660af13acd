from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

interaction = client.interactions.create(model=MODEL, input="Name a knot.", generation_config={"thinking_level": "low"})
print(interaction.outputs[-1].text)

follow_up = client.interactions.create(model=MODEL, input="And another?", previous_interaction_id=interaction.id)
print(f"Follow-up: {follow_up.outputs[-1].text.strip()}")
print(client.interactions.get(interaction.id).outputs[-1].text)
