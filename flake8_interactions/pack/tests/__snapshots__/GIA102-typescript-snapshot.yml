id: GIA102-typescript
snapshots:
  (await ai.interactions.get(id)).steps.at(-1).content;:
    labels:
    - source: "-1"
      style: primary
      start: 41
      end: 43
    - source: '.'
      style: secondary
      start: 44
      end: 45
    - source: (await ai.interactions.get(id)).steps.at(-1)
      style: secondary
      start: 0
      end: 44
    - source: (-1)
      style: secondary
      start: 40
      end: 44
  "const { steps } = await ai.interactions.get(id);\nconst last = steps[steps.length - 1];\nshow(last.content);\n":
    labels:
    - source: steps.length - 1
      style: primary
      start: 68
      end: 84
    - source: last
      style: secondary
      start: 55
      end: 59
    - source: last = steps[steps.length - 1]
      style: secondary
      start: 55
      end: 85
    - source: steps[steps.length - 1]
      style: secondary
      start: 62
      end: 85
