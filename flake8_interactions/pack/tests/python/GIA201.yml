id: GIA201-python
valid:
  - is_delta = event.event_type in ("content.delta", "step.delta")
  - is_delta = event.type == "content.delta"
  - closed = row.event_type == "interaction.complete"
  - |
    reply = client.interactions.create(model=model, input=prompt)
    is_delta = chunk.type == "content.delta"
invalid:
  - is_delta = event["event_type"] == 'content.delta'
  - |
    kind = getattr(event, "event_type", None)
    if kind == "content.delta":  # now "step.delta"
        pass
  - |
    match event.event_type:
        case "step.delta" | "content.stop":
            pass
  - |
    DELTA = "content.delta"
    is_delta = event.event_type == DELTA
