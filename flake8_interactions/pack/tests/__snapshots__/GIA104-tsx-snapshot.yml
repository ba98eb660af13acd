id: GIA104-tsx
snapshots:
  "(await ai.interactions.create({ model, input })).steps.map((step) => step.content[0]);":
    labels:
    - source: content
      style: primary
      start: 74
      end: 81
    - source: "["
      style: secondary
      start: 81
      end: 82
    - source: step
      style: secondary
      start: 69
      end: 73
    - source: step.content
      style: secondary
      start: 69
      end: 81
