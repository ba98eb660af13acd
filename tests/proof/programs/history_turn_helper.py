from google import genai
from google.genai.interactions import Turn

client = genai.Client()


def said(role, text):
    return {"role": role, "content": text}


history = [said("user", "I am Ada."), said("model", "Hello, Ada.")]
for question in ("Who am I?", "Spell that."):
    history.append(Turn(role="user", content=question))
    reply = client.interactions.create(
        model="gemini-3-flash-preview", input=history, generation_config={"thinking_level": "low"}
    )
    outputs = reply.outputs
    history.append(Turn(role="model", content=outputs))
    print(outputs[-1].text)
