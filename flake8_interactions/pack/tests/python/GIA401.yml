id: GIA401-python
valid:
  - client.interactions.create(model=model, input=client.interactions.get(id=name).outputs[-1].text)
invalid:
  - |
    reply = client.interactions.create(model=model, input=history)
    history.extend(reply.outputs)
