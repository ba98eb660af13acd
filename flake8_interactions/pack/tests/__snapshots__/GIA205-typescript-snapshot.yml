id: GIA205-typescript
snapshots:
  "for await (const event of await ai.interactions.get(id, options)) {\n  buffer += event.delta.text;\n  show(JSON.parse(buffer));\n}\n":
    labels:
    - source: parse
      style: primary
      start: 110
      end: 115
    - source: JSON.parse
      style: secondary
      start: 105
      end: 115
    - source: buffer
      style: secondary
      start: 70
      end: 76
    - source: event.delta.text
      style: secondary
      start: 80
      end: 96
    - source: buffer += event.delta.text
      style: secondary
      start: 70
      end: 96
    - source: buffer += event.delta.text
      style: secondary
      start: 70
      end: 96
    - source: show(JSON.parse(buffer));
      style: secondary
      start: 100
      end: 125
    - source: buffer
      style: secondary
      start: 116
      end: 122
    - source: (buffer)
      style: secondary
      start: 115
      end: 123
    - source: (buffer)
      style: secondary
      start: 115
      end: 123
  if (event.event_type && event.delta.type === "arguments_delta") show(JSON.parse(event.delta.arguments));:
    labels:
    - source: parse
      style: primary
      start: 74
      end: 79
    - source: JSON.parse
      style: secondary
      start: 69
      end: 79
    - source: event.delta.arguments
      style: secondary
      start: 80
      end: 101
    - source: (event.delta.arguments)
      style: secondary
      start: 79
      end: 102
    - source: (event.delta.arguments)
      style: secondary
      start: 79
      end: 102
