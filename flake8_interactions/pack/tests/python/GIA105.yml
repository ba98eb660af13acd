id: GIA105-python
valid:
  - print(client.interactions.get(id=name).usage.total_thought_tokens)
invalid:
  - print(client.interactions.get(id=name).usage.total_reasoning_tokens)
