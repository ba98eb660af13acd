id: GIA105-javascript
valid:
  - |
    ai.interactions.create({ model, input: rows.map(({ role }) => toStep(role)) });
invalid:
  - show((await ai.interactions.get(id)).usage?.total_reasoning_tokens);
