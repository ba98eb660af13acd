id: GIA401-python
snapshots:
  "reply = client.interactions.create(model=model, input=history)\nhistory.extend(reply.outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 84
      end: 91
    - source: reply.outputs
      style: secondary
      start: 78
      end: 91
