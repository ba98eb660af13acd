# Copied from ../javascript by `python -m tools.pack`.
id: GIA206-tsx
valid:
  - |
    for await (const event of await ai.interactions.get(id, options)) {
      if (event.event_type === "step.start" && event.step.type === "function_call") show(event.step.name);
    }
invalid:
  - |
    for await (const event of await ai.interactions.get(id, options)) {
      if (event.event_type === "step.start" && event.step.type === "function_call") run(event.step.arguments);
    }
