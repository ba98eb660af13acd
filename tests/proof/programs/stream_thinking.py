from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

stream = client.interactions.create(
    model=MODEL, input="Is 91 prime?", generation_config={"thinking_level": "high"}, stream=True
)
for chunk in stream:
    if chunk.event_type == 'interaction.start':
        print("started", chunk.interaction.id)
    elif chunk.event_type == 'content.start':
        if chunk.content.type == 'thought':
            print("thinking...")
    elif chunk.event_type == 'content.delta':
        if chunk.delta.type == 'thought_summary':
            print(f"({chunk.delta.content.text})")
        elif chunk.delta.type == 'text':
            print(chunk.delta.text, end="")
    elif chunk.event_type in ('interaction.complete', 'error'):
        print("\nover")
