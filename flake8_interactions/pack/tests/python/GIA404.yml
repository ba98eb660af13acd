id: GIA404-python
valid:
  - |
    client.interactions.create(model=model, input=[{"type": "user_input", "content": blocks}])
invalid:
  - |
    client.interactions.create(model=model, input=[{"type": "user_input", "content": "Hello"}])
