id: GIA203-typescript
snapshots:
  if (event.event_type === "content.start") show(event.content);:
    labels:
    - source: content
      style: primary
      start: 53
      end: 60
    - source: "\"content.start\""
      style: secondary
      start: 25
      end: 40
    - source: "\"content.start\""
      style: secondary
      start: 25
      end: 40
    - source: if (event.event_type === "content.start") show(event.content);
      style: secondary
      start: 0
      end: 62
