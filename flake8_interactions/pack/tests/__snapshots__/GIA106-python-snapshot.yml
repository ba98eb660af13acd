id: GIA106-python
snapshots:
  "print(requests.get(\"https://generativelanguage.googleapis.com/v1/interactions/\" + name).json()[\"output_text\"])":
    labels:
    - source: "\"output_text\""
      style: primary
      start: 95
      end: 108
