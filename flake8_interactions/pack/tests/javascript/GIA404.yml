id: GIA404-javascript
valid:
  - |
    ai.interactions.create({ model, input: [...(await ai.interactions.get(id)).steps] });
invalid:
  - |
    ai.interactions.create({ model, input: [(await ai.interactions.get(id)).steps] });
