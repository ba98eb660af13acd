id: GIA205-python
valid:
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.delta":
            buffer += event.delta.text
    print(json.loads(buffer))
  - |
    for event in client.interactions.get(id=name, stream=True):
        buffer += event.delta.text
        try:
            print(json.loads(buffer))
        except ValueError:
            continue
invalid:
  - |
    if event.delta.type == "arguments_delta" and event.event_type == "step.delta":
        print(json.loads(event.delta.arguments))
  - |
    for event in client.interactions.get(id=name, stream=True):
        if event.event_type == "step.delta":
            buffer += event.delta.text
            print(json.loads(buffer))
