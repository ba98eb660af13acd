import os

import requests

BASE_URL = os.environ.get("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com")
HEADERS = {"x-goog-api-key": os.environ["GEMINI_API_KEY"], "Content-Type": "application/json"}


def define(prompt):
    response = requests.post(
        f"{BASE_URL}/v1beta/interactions",
        headers=HEADERS,
        json={"model": "gemini-3-flash-preview", "input": prompt, "generation_config": {"thinking_level": "low"}},
        timeout=30,
    )
    response.raise_for_status()
    data = response.json()
    if "outputs" not in data:
        return "no definition"
    return data["outputs"][-1]["text"]


print(define("Define neap."))
print(define("Say nothing."))
