id: GIA205-python
snapshots:
  "for event in client.interactions.get(id=name, stream=True):\n    if event.event_type == \"step.delta\":\n        buffer += event.delta.text\n        print(json.loads(buffer))\n":
    labels:
    - source: loads
      style: primary
      start: 155
      end: 160
    - source: buffer
      style: secondary
      start: 109
      end: 115
    - source: event.delta.text
      style: secondary
      start: 119
      end: 135
    - source: buffer += event.delta.text
      style: secondary
      start: 109
      end: 135
    - source: buffer += event.delta.text
      style: secondary
      start: 109
      end: 135
    - source: print(json.loads(buffer))
      style: secondary
      start: 144
      end: 169
    - source: buffer
      style: secondary
      start: 161
      end: 167
    - source: buffer
      style: secondary
      start: 161
      end: 167
    - source: json.loads(buffer)
      style: secondary
      start: 150
      end: 168
  "if event.delta.type == \"arguments_delta\" and event.event_type == \"step.delta\":\n    print(json.loads(event.delta.arguments))\n":
    labels:
    - source: loads
      style: primary
      start: 94
      end: 99
    - source: event.delta.arguments
      style: secondary
      start: 100
      end: 121
    - source: event.delta.arguments
      style: secondary
      start: 100
      end: 121
    - source: json.loads(event.delta.arguments)
      style: secondary
      start: 89
      end: 122
