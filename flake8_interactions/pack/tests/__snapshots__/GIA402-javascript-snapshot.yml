id: GIA402-javascript
snapshots:
  "ai.interactions.create({ model, input: rows.map(({ role, content }) => ({ role, content })) });\n":
    labels:
    - source: role
      style: primary
      start: 74
      end: 78
    - source: "{ role, content }"
      style: secondary
      start: 72
      end: 89
