id: GIA403-python
snapshots:
  "client.interactions.create(model=model, input=[{\"type\": \"function_result\"}, {\"type\": \"text\", \"text\": text}])\n":
    labels:
    - source: input
      style: primary
      start: 40
      end: 45
    - source: "[{\"type\": \"function_result\"}, {\"type\": \"text\", \"text\": text}]"
      style: secondary
      start: 46
      end: 107
    - source: "[{\"type\": \"function_result\"}, {\"type\": \"text\", \"text\": text}]"
      style: secondary
      start: 46
      end: 107
    - source: "[{\"type\": \"function_result\"}, {\"type\": \"text\", \"text\": text}]"
      style: secondary
      start: 46
      end: 107
    - source: "input=[{\"type\": \"function_result\"}, {\"type\": \"text\", \"text\": text}]"
      style: secondary
      start: 40
      end: 107
  "history = [{\"role\": \"user\", \"content\": prompt}]\nreply = client.interactions.create(model=model, input=history)\nhistory.extend(reply.steps)\n":
    labels:
    - source: input
      style: primary
      start: 96
      end: 101
    - source: history
      style: secondary
      start: 102
      end: 109
    - source: history
      style: secondary
      start: 102
      end: 109
    - source: history
      style: secondary
      start: 102
      end: 109
    - source: history
      style: secondary
      start: 102
      end: 109
    - source: input=history
      style: secondary
      start: 96
      end: 109
