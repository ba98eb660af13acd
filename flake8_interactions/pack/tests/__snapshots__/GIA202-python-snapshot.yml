id: GIA202-python
snapshots:
  "print([event for event in client.interactions.get(id=name, stream=True) if event.type == \"step.delta\"])":
    labels:
    - source: type
      style: primary
      start: 81
      end: 85
