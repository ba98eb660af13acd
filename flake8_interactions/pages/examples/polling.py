import time

from google import genai

client = genai.Client()

job = client.interactions.create(model="gemini-3-flash-preview", input="Name a river.", background=True)
while job.status in ("queued", "in_progress"):
    time.sleep(1)
    job = client.interactions.get(job.id)
if job.status != "completed":
    raise RuntimeError(f"The interaction ended as {job.status}")
print(job.output_text)
