id: GIA304-tsx
snapshots:
  "ai.interactions.create({ model, input }, { headers: { \"Api-Revision\": \"2026-05-07\" } });\n":
    labels:
    - source: "\"Api-Revision\""
      style: primary
      start: 54
      end: 68
    - source: "\"2026-05-07\""
      style: secondary
      start: 70
      end: 82
    - source: "\"Api-Revision\": \"2026-05-07\""
      style: secondary
      start: 54
      end: 82
