id: GIA403-python
valid:
  - |
    client.interactions.create(model=model, input=[*client.interactions.get(id=name).steps, {"type": "user_input"}])
  - |
    pending = [{"type": "text", "text": prompt}]
    reply = client.interactions.create(model=model, input=pending)
    pending = reply.steps
invalid:
  - |
    history = [{"role": "user", "content": prompt}]
    reply = client.interactions.create(model=model, input=history)
    history.extend(reply.steps)
  - |
    client.interactions.create(model=model, input=[{"type": "function_result"}, {"type": "text", "text": text}])
