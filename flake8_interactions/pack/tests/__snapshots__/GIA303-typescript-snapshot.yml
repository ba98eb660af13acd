id: GIA303-typescript
snapshots:
  "ai.interactions.create({ model, input, generation_config: { image_config } });\n":
    labels:
    - source: image_config
      style: primary
      start: 60
      end: 72
    - source: "{ image_config }"
      style: secondary
      start: 58
      end: 74
