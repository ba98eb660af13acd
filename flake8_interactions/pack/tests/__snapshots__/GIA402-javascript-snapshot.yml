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
  "history.push({ role: \"user\", content: prompt });\nai.interactions.create({ model, input: history.slice(-20) });\n":
    labels:
    - source: role
      style: primary
      start: 15
      end: 19
    - source: ":"
      style: secondary
      start: 19
      end: 20
    - source: "{ role: \"user\", content: prompt }"
      style: secondary
      start: 13
      end: 46
