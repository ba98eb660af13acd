id: GIA304-python
snapshots:
  "client.interactions.get(id=name, extra_headers={\"Api-Revision\": \"2026-05-07\"})\n":
    labels:
    - source: "\"Api-Revision\""
      style: primary
      start: 48
      end: 62
    - source: "\"2026-05-07\""
      style: secondary
      start: 64
      end: 76
    - source: "\"Api-Revision\": \"2026-05-07\""
      style: secondary
      start: 48
      end: 76
