# Copied from ../javascript by `python -m tools.pack`.
id: GIA202-typescript
valid:
  - for await (const event of await ai.interactions.get(id, options)) show(event.event_type === "step.delta");
invalid:
  - for await (const event of await ai.interactions.get(id, options)) show(event.type === "step.delta");
