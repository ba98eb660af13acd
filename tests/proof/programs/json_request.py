import json

from google import genai
from pydantic import BaseModel


class Ticket(BaseModel):
    summary: str


client = genai.Client()
interaction = client.interactions.create(
    model="gemini-3-flash-preview",
    input="The printer is on fire.",
    response_mime_type="application/json",
    response_format=Ticket.model_json_schema(),  # Keeps the reply parseable.
)
print(json.loads(interaction.outputs[-1].text))

options = {"model": "gemini-3-flash-preview", "input": "It is out now.", "response_mime_type": "text/plain"}
print(client.interactions.create(**options).outputs[-1].text)
