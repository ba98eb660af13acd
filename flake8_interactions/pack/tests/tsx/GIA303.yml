# Copied from ../javascript by `python -m tools.pack`.
id: GIA303-tsx
valid:
  - |
    ai.models.generateContent({ model, contents, config: { image_config } });
invalid:
  - |
    ai.interactions.create({ model, input, generation_config: { image_config } });
