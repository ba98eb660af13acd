# Copied from ../javascript by `python -m tools.pack`.
id: GIA304-typescript
valid:
  - |
    ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-20" } });
invalid:
  - |
    ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-07" } });
