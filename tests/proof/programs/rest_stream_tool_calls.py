import json
import os
import urllib.request

BASE_URL = os.environ.get("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com")
HEADERS = {"x-goog-api-key": os.environ["GEMINI_API_KEY"], "Content-Type": "application/json"}

tools = [{"type": "function", "name": "get_weather"}]
body = {"model": "gemini-3-flash-preview", "input": "Paris, Zürich or Lima?", "tools": tools, "stream": True}
request = urllib.request.Request(f"{BASE_URL}/v1beta/interactions?alt=sse", json.dumps(body).encode(), HEADERS)
with urllib.request.urlopen(request) as response:
    for raw in response:
        try:
            event = json.loads(raw.decode().removeprefix("data: "))
        except json.JSONDecodeError:
            continue
        match event:
            case {"event_type": "content.delta", "delta": {"type": "function_call", "id": key, "arguments": given}}:
                print(key, given)
                if given["city"] == "Zürich":
                    break
            case {"event_type": "content.delta", "delta": {"type": "text", "text": text}}:
                print(text)
