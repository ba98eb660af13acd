id: GIA301-python
valid:
  - |
    config = {"response_mime_type": "application/json"}
    client.models.generate_content(model=model, contents=prompt, config=config)
    client.interactions.create(model=model, input=prompt)
  - |
    client.interactions.create(model=model, input=prompt, generation_config={"response_mime_type": "application/json"})
invalid:
  - client.interactions.create(model=model, input=prompt, response_mime_type="application/json")
  - |
    request = {"model": model, "input": prompt}
    request["response_mime_type"] = "application/json"
    client.interactions.create(**request)
