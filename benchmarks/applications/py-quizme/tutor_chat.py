from google import genai

client = genai.Client()
history = []
transcript = []

while True:
    msg = input("you: ")
    if not msg:
        break
    history.append({"type": "user_input", "content": [{"type": "text", "text": msg}]})
    interaction = client.interactions.create(model="gemini-3.5-flash", store=False, input=history)
    for step in interaction.steps:
        history.append(step.model_dump())
    print("tutor:", interaction.output_text)
    transcript += [{"role": "user", "content": msg}, {"role": "tutor", "content": interaction.output_text}]

with open("session.txt", "w") as f:
    for t in transcript:
        f.write(f"{t['role']}: {t['content']}\n")
