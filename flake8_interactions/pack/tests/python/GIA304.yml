id: GIA304-python
valid:
  - |
    client.interactions.get(id=name, extra_headers={"Api-Revision": "2026-05-20"})
invalid:
  - |
    client.interactions.get(id=name, extra_headers={"Api-Revision": "2026-05-07"})
