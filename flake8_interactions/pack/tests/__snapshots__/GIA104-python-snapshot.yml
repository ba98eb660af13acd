id: GIA104-python
snapshots:
  "print([part for step in client.interactions.get(id=name).steps for part in step.content])":
    labels:
    - source: content
      style: primary
      start: 80
      end: 87
    - source: step
      style: secondary
      start: 75
      end: 79
    - source: step.content
      style: secondary
      start: 75
      end: 87
