from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"


def kinds(interaction):
    outputs = interaction.outputs
    if outputs is None:
        return "nothing yet"
    return ", ".join(output.type for output in outputs)


job = client.interactions.create(model=MODEL, input="Audit the ledger.", background=True)
print(kinds(job))
while job.status == "in_progress":
    job = client.interactions.get(job.id)
    print(job.status, kinds(job))

abandoned = client.interactions.create(model=MODEL, input="Audit it again.", background=True)
cancelled = client.interactions.cancel(abandoned.id)
print(cancelled.status, cancelled.outputs is not None)
