id: GIA202-python
valid:
  - print([event for event in client.interactions.get(id=name, stream=True) if event.event_type == "step.delta"])
invalid:
  - print([event for event in client.interactions.get(id=name, stream=True) if event.type == "step.delta"])
