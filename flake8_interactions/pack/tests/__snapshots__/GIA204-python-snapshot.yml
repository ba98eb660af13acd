id: GIA204-python
snapshots:
  is_call = event.event_type == "content.delta" and event.delta.type == "function_call":
    labels:
    - source: "\"function_call\""
      style: primary
      start: 70
      end: 85
