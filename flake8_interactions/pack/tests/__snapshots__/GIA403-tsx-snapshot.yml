id: GIA403-tsx
snapshots:
  "ai.interactions.create({ model, input: [{ type: \"text\", text }, { type: \"function_result\" }] });\n":
    labels:
    - source: input
      style: primary
      start: 32
      end: 37
    - source: "[{ type: \"text\", text }, { type: \"function_result\" }]"
      style: secondary
      start: 39
      end: 92
    - source: "input: [{ type: \"text\", text }, { type: \"function_result\" }]"
      style: secondary
      start: 32
      end: 92
  "const input = [{ role: \"user\", content }];\nconst reply = await ai.interactions.create({ model, input });\ninput.push(...reply.steps);\n":
    labels:
    - source: input
      style: primary
      start: 95
      end: 100
