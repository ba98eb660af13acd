"""Draws a postcard."""

import base64

from google import genai

client = genai.Client()

postcard = client.interactions.create(model="gemini-3-pro-image", input="Draw a lighthouse.")
print(len(postcard.outputs), "parts")
for position, output in enumerate(postcard.outputs):
    match output.type:
        case "text":
            print(position, output.text)
        case "image":
            print(position, output.mime_type, len(base64.b64decode(output.data)), "bytes")
        case other:
            print(position, "skipped", other)
