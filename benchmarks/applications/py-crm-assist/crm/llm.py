import logging

import anthropic
from django.conf import settings
from google import genai

logger = logging.getLogger(__name__)


def _gemini(messages):
    client = genai.Client(api_key=settings.GEMINI_API_KEY)
    steps = [
        {
            "type": "user_input" if m["role"] == "user" else "model_output",
            "content": [{"type": "text", "text": m["content"]}],
        }
        for m in messages
    ]
    interaction = client.interactions.create(model=settings.GEMINI_MODEL, input=steps, store=False)
    return interaction.output_text or ""


def _claude(messages):
    reply = anthropic.Anthropic().messages.create(model=settings.CLAUDE_MODEL, max_tokens=1024, messages=messages)
    return reply.content[0].text


def chat(messages):
    for backend in (_gemini, _claude):
        try:
            return backend(messages)
        except Exception:
            logger.exception("LLM backend %s failed", backend.__name__)
    return ""
