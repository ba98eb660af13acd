# Copied from ../javascript by `python -m tools.pack`.
id: GIA103-tsx
valid:
  - (await ai.interactions.get(id)).steps.filter((step) => step.type === "thought");
invalid:
  - (await ai.interactions.get(id)).steps.filter((step) => step.type === "text");
