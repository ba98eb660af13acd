# Copied from ../javascript by `python -m tools.pack`.
id: GIA204-typescript
valid:
  - show(event.event_type === "content.delta" && step.type === "function_call");
invalid:
  - show(event.event_type === "content.delta" && event.delta?.type === "function_call");
