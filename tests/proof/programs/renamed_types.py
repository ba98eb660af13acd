from google import genai
from google.genai.interactions import ContentDelta, FunctionCallContent, InteractionCompleteEvent

client = genai.Client()
MODEL = "gemini-3-flash-preview"


def describe(call: FunctionCallContent) -> str:
    return f"{call.name}({call.arguments['city']})"


interaction = client.interactions.create(
    model=MODEL, input="Book Paris, then Lima.", tools=[{"type": "function", "name": "book_hotel"}]
)
print([describe(item) for item in interaction.outputs if isinstance(item, FunctionCallContent)])

for event in client.interactions.create(model=MODEL, input="Wish me a good trip.", stream=True):
    if isinstance(event, ContentDelta) and event.delta.type == "text":
        print(event.delta.text, end="")
    elif isinstance(event, InteractionCompleteEvent):
        print("\n" + event.interaction.status)
