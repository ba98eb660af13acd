import sqlite3

from google import genai

client = genai.Client()
db = sqlite3.connect(":memory:")
db.row_factory = sqlite3.Row
rows = db.execute("select 'user' as role, 'Hello' as content union all select 'model', 'Hi'")

history = [dict(row) for row in rows]
request = {"model": "gemini-3-flash-preview", "input": history}
for question in ("Name a river.", "Name another."):
    history.append({"role": "user", "content": question})
    reply = client.interactions.create(**request)
    last = reply.outputs.pop()
    print(last.text, len(reply.outputs))
    history.append({"role": "model", "content": last.text})
