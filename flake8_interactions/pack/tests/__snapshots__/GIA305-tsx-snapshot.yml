id: GIA305-tsx
snapshots:
  "ai.interactions.create({ model, input, generation_config: { maxOutputTokens: 200 } });\n":
    labels:
    - source: maxOutputTokens
      style: primary
      start: 60
      end: 75
    - source: "maxOutputTokens: 200"
      style: secondary
      start: 60
      end: 80
    - source: "{ maxOutputTokens: 200 }"
      style: secondary
      start: 58
      end: 82
  "ai.interactions.create({ model, input, previousInteractionId });\n":
    labels:
    - source: previousInteractionId
      style: primary
      start: 39
      end: 60
  "ai.interactions.create({ model, input, tools: [{ googleSearch: {} }] });\n":
    labels:
    - source: googleSearch
      style: primary
      start: 49
      end: 61
    - source: "googleSearch: {}"
      style: secondary
      start: 49
      end: 65
    - source: "{ googleSearch: {} }"
      style: secondary
      start: 47
      end: 67
  "ai.interactions.create({ model, input: [{ type: \"input_text\", text }] });\n":
    labels:
    - source: "\"input_text\""
      style: primary
      start: 48
      end: 60
    - source: "{ type: \"input_text\", text }"
      style: secondary
      start: 40
      end: 68
    - source: "type: \"input_text\""
      style: secondary
      start: 42
      end: 60
