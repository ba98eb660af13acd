id: GIA103-javascript
snapshots:
  (await ai.interactions.get(id)).steps.filter((step) => step.type === "text");:
    labels:
    - source: "\"text\""
      style: primary
      start: 69
      end: 75
    - source: step.type === "text"
      style: secondary
      start: 55
      end: 75
