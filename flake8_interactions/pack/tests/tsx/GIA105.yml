# Copied from ../javascript by `python -m tools.pack`.
id: GIA105-tsx
valid:
  - |
    ai.interactions.create({ model, input: rows.map(({ role }) => toStep(role)) });
invalid:
  - show((await ai.interactions.get(id)).usage?.total_reasoning_tokens);
