id: GIA102-python
snapshots:
  "print(client.interactions.get(id=name).steps[-1].content[0].text)":
    labels:
    - source: "-1"
      style: primary
      start: 45
      end: 47
    - source: client.interactions.get(id=name).steps[-1].content
      style: secondary
      start: 6
      end: 56
    - source: client.interactions.get(id=name).steps[-1]
      style: secondary
      start: 6
      end: 48
  "reply = client.interactions.create(model=model, input=prompt)\nsteps = reply.steps or []\nlast = steps[len(steps) - 1]\nprint(last.content)\n":
    labels:
    - source: len(steps) - 1
      style: primary
      start: 101
      end: 115
    - source: last
      style: secondary
      start: 88
      end: 92
    - source: last = steps[len(steps) - 1]
      style: secondary
      start: 88
      end: 116
    - source: steps[len(steps) - 1]
      style: secondary
      start: 95
      end: 116
