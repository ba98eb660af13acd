id: GIA204-python
valid:
  - is_call = event.event_type == "content.delta" and step.type == "function_call"
invalid:
  - is_call = event.event_type == "content.delta" and event.delta.type == "function_call"
