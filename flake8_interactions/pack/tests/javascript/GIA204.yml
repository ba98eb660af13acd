id: GIA204-javascript
valid:
  - show(event.event_type === "content.delta" && step.type === "function_call");
invalid:
  - show(event.event_type === "content.delta" && event.delta?.type === "function_call");
