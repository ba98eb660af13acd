id: GIA401-javascript
valid:
  - |
    ai.interactions.create({ model, input: (await ai.interactions.get(id)).outputs[0].text });
invalid:
  - |
    const history = [];
    const reply = await ai.interactions.create({ model, input: history });
    history.push({ role: "model", content: reply.outputs });
