id: GIA305-python
valid:
  - |
    client.interactions.create(model=model, input=prompt, generation_config={"temperature": 0, "thinking_level": "low"})
  - |
    client.interactions.create(model=model, input=prompt, generation_config=dict(temperature=0))
  - |
    config = {"temperature": 0}
    config["seed"] = 1
    client.interactions.create(model=model, input=prompt, generation_config=config)
  - |
    client.interactions.create(model=model, input=prompt, extra_body={"temperature": 0})
  - |
    client.interactions.create(model=model, input=prompt, tools=[{"type": "retrieval", "file_search": {}}])
  - |
    client.interactions.create(model=model, input=prompt)
    client.models.generate_content(model=model, contents=prompt, config=config)
  - |
    client.interactions.create(model=model, input=prompt)
    ask({"model": "gemini-3.8-flash", "input": prompt, "temperature": 0})
  - |
    request = {"model": model, "input": prompt, "temperature": 0}
    del request["temperature"]
    client.interactions.create(**request)
invalid:
  - |
    client.interactions.create(model=model, contents=prompt)
  - |
    client.interactions.create(model=model, input=prompt, generation_config={"response_mime_type": "application/json"})
  - |
    client.interactions.create(model=model, input=prompt, tools=[{"google_search": {}}])
  - |
    client.interactions.create(model=model, input=[{"type": "function_response", "call_id": call.id}])
  - |
    request = {"model": model, "input": prompt}
    request["temperature"] = 0
    client.interactions.create(**request)
  - |
    url = "https://generativelanguage.googleapis.com/v1beta/interactions"
    requests.post(url, json={"model": model, "input": prompt, "systemInstruction": "Be brief."})
