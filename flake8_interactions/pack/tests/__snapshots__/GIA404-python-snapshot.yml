id: GIA404-python
snapshots:
  "client.interactions.create(model=model, input=[{\"type\": \"user_input\", \"content\": \"Hello\"}])\n":
    labels:
    - source: "\"content\""
      style: primary
      start: 70
      end: 79
    - source: "\"type\": \"user_input\""
      style: secondary
      start: 48
      end: 68
    - source: "{\"type\": \"user_input\", \"content\": \"Hello\"}"
      style: secondary
      start: 47
      end: 89
    - source: "\"Hello\""
      style: secondary
      start: 81
      end: 88
    - source: "\"content\": \"Hello\""
      style: secondary
      start: 70
      end: 88
