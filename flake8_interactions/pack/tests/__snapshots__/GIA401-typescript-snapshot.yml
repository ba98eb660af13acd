id: GIA401-typescript
snapshots:
  "const history = [];\nconst reply = await ai.interactions.create({ model, input: history });\nhistory.push({ role: \"model\", content: reply.outputs });\n":
    labels:
    - source: outputs
      style: primary
      start: 136
      end: 143
    - source: reply.outputs
      style: secondary
      start: 130
      end: 143
