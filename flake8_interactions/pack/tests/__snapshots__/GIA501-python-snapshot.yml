id: GIA501-python
snapshots:
  from google.genai._interactions.types import Usage:
    labels:
    - source: google.genai._interactions.types
      style: primary
      start: 5
      end: 37
  from google.genai.interactions import ContentDelta:
    labels:
    - source: ContentDelta
      style: primary
      start: 38
      end: 50
    - source: from google.genai.interactions import ContentDelta
      style: secondary
      start: 0
      end: 50
