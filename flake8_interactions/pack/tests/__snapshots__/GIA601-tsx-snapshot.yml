id: GIA601-tsx
snapshots:
  "ai.interactions.create({ agent: \"deep-research-pro-preview-12-2025\", input });\n":
    labels:
    - source: "\"deep-research-pro-preview-12-2025\""
      style: primary
      start: 32
      end: 67
  "const model = process.env.MODEL ?? \"gemini-2.0-flash\";\nai.interactions.create({ model, input });\n":
    labels:
    - source: "\"gemini-2.0-flash\""
      style: primary
      start: 35
      end: 53
