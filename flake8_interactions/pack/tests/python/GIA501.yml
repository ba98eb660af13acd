id: GIA501-python
valid:
  - from google.genai.interactions import TextContent
  - |
    try:
        from google.genai.interactions import StepDelta
    except ImportError:
        from google.genai.interactions import ContentDelta as StepDelta
invalid:
  - from google.genai.interactions import ContentDelta
  - from google.genai._interactions.types import Usage
