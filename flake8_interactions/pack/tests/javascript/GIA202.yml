id: GIA202-javascript
valid:
  - for await (const event of await ai.interactions.get(id, options)) show(event.event_type === "step.delta");
invalid:
  - for await (const event of await ai.interactions.get(id, options)) show(event.type === "step.delta");
