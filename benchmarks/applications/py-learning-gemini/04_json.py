from typing import Literal, Union
from google import genai
from pydantic import BaseModel, Field

client = genai.Client()

class SpamDetails(BaseModel):
    reason: str = Field(description="why it is spam")
    spam_type: Literal["phishing", "scam", "promotion", "other"]

class NotSpamDetails(BaseModel):
    summary: str
    is_safe: bool

class ModerationResult(BaseModel):
    decision: Union[SpamDetails, NotSpamDetails]

interaction = client.interactions.create(
    model="gemini-3-flash-preview",
    input="Moderate: 'Congratulations! You've won a free cruise.'",
    response_format=ModerationResult.model_json_schema(),  # expect: GIA302
)

parsed_output = ModerationResult.model_validate_json(interaction.outputs[-1].text)  # expect: GIA101
print(parsed_output)
