id: GIA206-python
valid:
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.start" and event.step.type == "function_call":
            print(event.step.name)
invalid:
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.start" and event.step.type == "function_call":
            run(**event.step.arguments)
