id: GIA105-tsx
snapshots:
  show((await ai.interactions.get(id)).usage?.total_reasoning_tokens);:
    labels:
    - source: total_reasoning_tokens
      style: primary
      start: 44
      end: 66
