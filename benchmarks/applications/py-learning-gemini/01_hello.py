from google import genai
from dotenv import load_dotenv
load_dotenv()

client = genai.Client()

# old way
response = client.models.generate_content(model="gemini-2.5-flash", contents="Tell me a short joke about programming.")
print(response.text)

# new way (beta)
interaction =  client.interactions.create(
    model="gemini-3-flash-preview",
    input="Tell me a short joke about programming."
)

print(interaction.outputs[-1].text)  # expect: GIA101
print("tokens:", interaction.usage.total_tokens, "thinking:", interaction.usage.total_reasoning_tokens)  # expect: GIA105
