id: GIA106-typescript
snapshots:
  "const response = await fetch(`https://generativelanguage.googleapis.com/v1/interactions/${id}`);\nshow((await response.json()).output_text);\n":
    labels:
    - source: output_text
      style: primary
      start: 126
      end: 137
