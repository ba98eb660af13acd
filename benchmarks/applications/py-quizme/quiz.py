import os
from google import genai
from pydantic import BaseModel

client = genai.Client(api_key=os.environ["GEMINI_API_KEY"])


class Question(BaseModel):
    question: str
    answer: str
    steps: list[str]   # worked solution


topic = input("Topic? ")
interaction = client.interactions.create(
    model="gemini-3.5-flash",
    input="Give me one high school maths question about " + topic,
    response_format={
        "type": "text",
        "mime_type": "application/json",
        "schema": Question.model_json_schema()
    },
)
q = Question.model_validate_json(interaction.output_text)
print(q.question)

guess = input("> ")
if guess == "hint":
    print(q.steps[0])
    guess = input("> ")

stream = client.interactions.create(
    model="gemini-3.5-flash",
    input=f"My answer is {guess}. Am I right?",
    previous_interaction_id=interaction.id,
    stream=True,
)
for event in stream:
    if event.event_type == "step.delta":
        if event.delta.type == "text":
            print(event.delta.text, end="", flush=True)
