id: GIA302-tsx
snapshots:
  "ai.interactions.create({ model, input, response_format: { type: \"object\", properties } });\n":
    labels:
    - source: response_format
      style: primary
      start: 39
      end: 54
    - source: "{ type: \"object\", properties }"
      style: secondary
      start: 56
      end: 86
    - source: "response_format: { type: \"object\", properties }"
      style: secondary
      start: 39
      end: 86
