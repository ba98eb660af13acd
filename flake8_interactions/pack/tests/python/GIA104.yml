id: GIA104-python
valid:
  - print([step.content for step in client.interactions.get(id=name).steps if step.type == "model_output"])
invalid:
  - print([part for step in client.interactions.get(id=name).steps for part in step.content])
