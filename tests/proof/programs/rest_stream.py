import json
import os
import urllib.request

BASE_URL = os.environ.get("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com")
HEADERS = {"x-goog-api-key": os.environ["GEMINI_API_KEY"], "Content-Type": "application/json"}

body = {"model": "gemini-3-flash-preview", "input": "Tell a joke.", "stream": True}
request = urllib.request.Request(f"{BASE_URL}/v1beta/interactions?alt=sse", json.dumps(body).encode(), HEADERS)
with urllib.request.urlopen(request) as response:
    for raw in response:
        line = raw.decode().strip()
        if not line.startswith("data: ") or line == "data: [DONE]":
            continue
        event = json.loads(line[6:])
        kind = event.get("event_type")
        if kind == "content.delta" and event["delta"]["type"] == "text":
            print(event["delta"]["text"], end="")
        elif kind == "interaction.complete":
            print("\ntokens:", event["interaction"]["usage"]["total_tokens"])
