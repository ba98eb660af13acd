from google import genai
from google.genai._interactions.types import Interaction, TextContent

client = genai.Client()


def show(interaction: Interaction) -> None:
    print(interaction.status, interaction.output_text)


show(client.interactions.create(model="gemini-3-flash-preview", input=[TextContent(type="text", text="Hello.")]))
