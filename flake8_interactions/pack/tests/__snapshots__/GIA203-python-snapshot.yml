id: GIA203-python
snapshots:
  "for event in client.interactions.get(id=name, stream=True):\n    if event.event_type == \"step.start\":\n        print(event.content.type)\n":
    labels:
    - source: content
      style: primary
      start: 121
      end: 128
    - source: "\"step.start\""
      style: secondary
      start: 87
      end: 99
    - source: event.event_type == "step.start"
      style: secondary
      start: 67
      end: 99
    - source: print(event.content.type)
      style: secondary
      start: 109
      end: 134
