id: GIA303-javascript
valid:
  - |
    ai.models.generateContent({ model, contents, config: { image_config } });
invalid:
  - |
    ai.interactions.create({ model, input, generation_config: { image_config } });
