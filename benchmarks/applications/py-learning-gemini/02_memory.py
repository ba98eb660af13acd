from google import genai
from dotenv import load_dotenv
load_dotenv()
client = genai.Client()

print("---- stateful ----")
interaction1 = client.interactions.create(
    model="gemini-3-flash-preview",
    input="Hi, my name is Ananya."
)
print(f"Model: {interaction1.outputs[-1].text}")  # expect: GIA101

interaction2 = client.interactions.create(
    model="gemini-3-flash-preview",
    input="What is my name?",
    previous_interaction_id=interaction1.id
)
print(f"Model: {interaction2.outputs[-1].text}")  # expect: GIA101

print("---- stateless ----")
conversation_history = [
    {
        "role": "user",  # expect: GIA402
        "content": "What are the three largest cities in India?"
    }
]

interaction1 = client.interactions.create(model="gemini-3-flash-preview", input=conversation_history)
print(f"Model: {interaction1.outputs[-1].text}")  # expect: GIA101

conversation_history.append({"role": "model", "content": interaction1.outputs})  # expect: GIA402, GIA401
conversation_history.append({
    "role": "user",  # expect: GIA402
    "content": "What is the most famous landmark in the second one?"
})

interaction2 = client.interactions.create(model="gemini-3-flash-preview", input=conversation_history)
print(f"Model: {interaction2.outputs[-1].text}")  # expect: GIA101
