# Copied from ../javascript by `python -m tools.pack`.
id: GIA104-typescript
valid:
  - (await ai.interactions.create({ model, input })).steps.flatMap((step) => step.content ?? []);
invalid:
  - (await ai.interactions.create({ model, input })).steps.map((step) => step.content[0]);
