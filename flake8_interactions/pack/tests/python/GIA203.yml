id: GIA203-python
valid:
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.start":
            print(event.step.content)
invalid:
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.start":
            print(event.content.type)
