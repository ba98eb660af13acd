from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"

history = [
    {"role": "user", "content": "Let us play twenty questions."},
    {"role": "model", "content": [{"type": "text", "text": "Go ahead."}]},
]
for question in ("Is it alive?", "Can it fly?"):
    history.append({"role": "user", "content": [{"type": "text", "text": question}]})
    interaction = client.interactions.create(
        model=MODEL, input=history, store=False, generation_config={"thinking_level": "low"}
    )
    history.append({"role": "model", "content": interaction.outputs})
    print(interaction.outputs[-1].text)
