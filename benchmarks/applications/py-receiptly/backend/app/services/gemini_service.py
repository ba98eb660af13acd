import base64
import logging
import time
from typing import Any, Iterator, Optional, Type, TypeVar

from google import genai
from pydantic import BaseModel

logger = logging.getLogger(__name__)
T = TypeVar("T", bound=BaseModel)


class GeminiService:
    """Thin wrapper around the Gemini Interactions API with retry logic."""

    MAX_RETRIES = 3

    def __init__(self, model: str = "gemini-3-flash-preview"):
        self.client = genai.Client()
        self.model = model

    def _call_with_retry(self, **kwargs: Any):
        last_error: Optional[Exception] = None
        for attempt in range(self.MAX_RETRIES):
            try:
                return self.client.interactions.create(model=self.model, **kwargs)
            except Exception as e:
                last_error = e
                if "429" not in str(e) and "503" not in str(e):
                    raise
                logger.warning(f"⚠️ Attempt {attempt + 1} failed: {e}")
                time.sleep(2**attempt)
        raise RuntimeError("Gemini unavailable") from last_error

    @staticmethod
    def _extract_text(response) -> str:
        """Safely pull the text out of a response."""
        if hasattr(response, "outputs") and response.outputs:  # expect: GIA101, GIA101
            for output in response.outputs:  # expect: GIA101
                if hasattr(output, "text") and output.text:
                    return output.text
        if hasattr(response, "text"):
            return response.text
        return ""

    def extract(self, image: bytes, mime_type: str, schema: Type[T]) -> T:
        response = self._call_with_retry(
            input=[
                {"type": "text", "text": "Extract the receipt. Use ISO currency codes."},
                {"type": "image", "data": base64.b64encode(image).decode(), "mime_type": mime_type},
            ],
            response_format=schema.model_json_schema(),
            response_mime_type="application/json",  # expect: GIA301
            generation_config={"temperature": 0.1, "thinking_level": "low"},
        )
        return schema.model_validate_json(self._extract_text(response))

    def categorize(self, merchant: str) -> str:
        response = self.client.models.generate_content(
            model="gemini-2.5-flash-lite",
            contents=f"Expense category for {merchant}?",
            config={
                "response_mime_type": "text/x.enum",
                "response_schema": {"type": "STRING", "enum": ["food", "travel", "office", "other"]},
            },
        )
        return response.text

    def ask_stream(self, question: str, previous_id: Optional[str] = None) -> Iterator[Any]:
        params: dict[str, Any] = {"input": question, "stream": True}
        if previous_id:
            params["previous_interaction_id"] = previous_id
        yield from self._call_with_retry(**params)


gemini_service = GeminiService()
