id: GIA304-javascript
valid:
  - |
    ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-20" } });
invalid:
  - |
    ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-07" } });
