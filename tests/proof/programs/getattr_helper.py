from google import genai

client = genai.Client()
MODEL = "gemini-3-flash-preview"


def extract_text(response):
    pieces = []
    for item in getattr(response, "outputs", None) or []:
        text = getattr(item, "text", None)
        if text:
            pieces.append(text)
    return "\n".join(pieces)


def count_items(response):
    if hasattr(response, "outputs") and response.outputs:
        return len(response.outputs)
    return 0


for prompt in ("Illustrate a fable.", "Say nothing."):
    response = client.interactions.create(model="gemini-3-pro-image", input=prompt)
    print(count_items(response), repr(extract_text(response)))
