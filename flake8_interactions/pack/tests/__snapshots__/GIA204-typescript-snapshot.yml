id: GIA204-typescript
snapshots:
  show(event.event_type === "content.delta" && event.delta?.type === "function_call");:
    labels:
    - source: "\"function_call\""
      style: primary
      start: 67
      end: 82
