id: GIA102-python
valid:
  - |
    last = client.interactions.get(id=name).steps[-1]
    print(last.content[0].text if is_answer(last) else "")
  - |
    reply = client.interactions.create(model=model, input=prompt)
    if reply.steps[-1].type == "model_output":
        print(reply.steps[-1].content)
  - |
    reply = client.interactions.create(model=model, input=prompt)
    print(pipeline.steps[0].name)
invalid:
  - print(client.interactions.get(id=name).steps[-1].content[0].text)
  - |
    reply = client.interactions.create(model=model, input=prompt)
    steps = reply.steps or []
    last = steps[len(steps) - 1]
    print(last.content)
