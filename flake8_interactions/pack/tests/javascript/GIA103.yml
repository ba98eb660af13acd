id: GIA103-javascript
valid:
  - (await ai.interactions.get(id)).steps.filter((step) => step.type === "thought");
invalid:
  - (await ai.interactions.get(id)).steps.filter((step) => step.type === "text");
