"""Model backends. Every backend returns a `Generation`."""

import dataclasses
import logging


@dataclasses.dataclass(frozen=True)
class Generation:
  outputs: list[str]
  reasoning_tokens: int = 0


class VllmBackend:

  def __init__(self, model):
    import vllm  # pylint: disable=g-import-not-at-top
    self._llm = vllm.LLM(model)

  def generate(self, prompt):
    response = self._llm.chat([{"role": "user", "content": prompt}])[0]
    return Generation(outputs=[response.outputs[0].text])


class GeminiBackend:
  """Uses the Interactions API."""

  def __init__(self, model):
    from google import genai  # pylint: disable=g-import-not-at-top
    self._client = genai.Client()
    self._model = model

  def generate(self, prompt):
    response = self._client.interactions.create(
        model=self._model,
        input=prompt,
        generation_config={"thinking_level": "high"},
    )
    usage = response.usage
    return Generation(
        outputs=[_response_text(response)],
        reasoning_tokens=(usage and usage.total_thought_tokens) or 0,
    )


def _response_text(response):
  """Returns the answer, whichever SDK version produced the response."""
  text = getattr(response, "output_text", None)
  if text:
    return text
  if getattr(response, "outputs", None):
    return response.outputs[-1].text
  logging.warning("Empty response; step types: %s", [s.type for s in response.steps or []])
  return ""
