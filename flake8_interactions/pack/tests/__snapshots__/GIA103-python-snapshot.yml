id: GIA103-python
snapshots:
  "print([step.text for step in client.interactions.get(id=name).steps])":
    labels:
    - source: text
      style: primary
      start: 12
      end: 16
  "reply = client.interactions.create(model=model, input=prompt)\nprint([step for step in reply.steps if step.type == \"text\"])\n":
    labels:
    - source: "\"text\""
      style: primary
      start: 114
      end: 120
    - source: step.type == "text"
      style: secondary
      start: 101
      end: 120
