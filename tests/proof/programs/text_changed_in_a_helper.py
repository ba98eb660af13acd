from google import genai

client = genai.Client()


def redact(interaction):
    for output in interaction.outputs:
        if output.type == "text":
            output.text = output.text.replace("river", "[redacted]")


reply = client.interactions.create(model="gemini-3-flash-preview", input="Name a river.")
redact(reply)
print(reply.outputs[-1].text)
