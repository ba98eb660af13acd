id: GIA402-python
valid:
  - |
    history = [{"role": "user", "content": prompt}]
    history = to_steps(history)
    client.interactions.create(model=model, input=history)
  - |
    openai.responses.create(model=model, input=[{"role": "user", "content": prompt}])
    client.interactions.create(model=model, input=prompt)
invalid:
  - |
    client.interactions.create(model=model, input=[{"role": "user", "content": prompt}])
  - |
    history.append(dict(role="user", content=prompt))
    request = {"model": model, "input": history}
    client.interactions.create(**request)
  - |
    history.append({"role": "user", "content": prompt})
    client.interactions.create(model=model, input=history[-20:])
