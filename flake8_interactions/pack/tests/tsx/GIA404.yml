# Copied from ../javascript by `python -m tools.pack`.
id: GIA404-tsx
valid:
  - |
    ai.interactions.create({ model, input: [...(await ai.interactions.get(id)).steps] });
invalid:
  - |
    ai.interactions.create({ model, input: [(await ai.interactions.get(id)).steps] });
