id: GIA202-javascript
snapshots:
  "for await (const event of await ai.interactions.get(id, options)) show(event.type === \"step.delta\");":
    labels:
    - source: type
      style: primary
      start: 77
      end: 81
