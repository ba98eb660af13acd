# Copied from ../javascript by `python -m tools.pack`.
id: GIA302-typescript
valid:
  - |
    ai.interactions.create({ model, input, response_format: { type: "text", schema } });
invalid:
  - |
    ai.interactions.create({ model, input, response_format: { type: "object", properties } });
