id: GIA302-javascript
valid:
  - |
    ai.interactions.create({ model, input, response_format: { type: "text", schema } });
invalid:
  - |
    ai.interactions.create({ model, input, response_format: { type: "object", properties } });
