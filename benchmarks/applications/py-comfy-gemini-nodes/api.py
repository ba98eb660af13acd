import os
import time

import requests

API_ROOT = os.environ.get("GEMINI_API_ROOT", "https://generativelanguage.googleapis.com/v1beta")


def make_session(api_key):
    session = requests.Session()
    session.headers.update({
        "x-goog-api-key": api_key or os.environ.get("GEMINI_API_KEY", ""),
        # TODO remove once the image node understands the new format (#41)
        "Api-Revision": "2026-05-07",  # expect: GIA304
    })
    return session


def create_interaction(api_key, body, retries=3):
    session = make_session(api_key)
    for attempt in range(retries):
        resp = session.post(API_ROOT + "/interactions", json=body, timeout=300)
        if resp.status_code in (429, 500, 503) and attempt < retries - 1:
            print("[Gemini] HTTP %d, retrying" % resp.status_code)
            time.sleep(5 * (attempt + 1))
            continue
        resp.raise_for_status()
        return resp.json()
