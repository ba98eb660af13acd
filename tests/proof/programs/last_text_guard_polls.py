import time

from google import genai

client = genai.Client()

job = client.interactions.create(agent="deep-research-preview-04-2026", input="Survey tidal power.", background=True)
for attempt in range(5):
    job = client.interactions.get(job.id)
    if job.outputs:
        print(f"ready at attempt {attempt}:", job.outputs[-1].text)
        break
    print("still", job.status)
    time.sleep(0.01)
