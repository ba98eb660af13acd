id: GIA404-typescript
snapshots:
  "ai.interactions.create({ model, input: [(await ai.interactions.get(id)).steps] });\n":
    labels:
    - source: steps
      style: primary
      start: 72
      end: 77
    - source: "[(await ai.interactions.get(id)).steps]"
      style: secondary
      start: 39
      end: 78
    - source: (await ai.interactions.get(id)).steps
      style: secondary
      start: 40
      end: 77
