id: GIA105-python
snapshots:
  print(client.interactions.get(id=name).usage.total_reasoning_tokens):
    labels:
    - source: total_reasoning_tokens
      style: primary
      start: 45
      end: 67
