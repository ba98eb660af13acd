id: GIA103-python
valid:
  - print([part.text for step in client.interactions.get(id=name).steps for part in step.content])
invalid:
  - print([step.text for step in client.interactions.get(id=name).steps])
  - |
    reply = client.interactions.create(model=model, input=prompt)
    print([step for step in reply.steps if step.type == "text"])
