id: GIA302-python
valid:
  - |
    client.interactions.create(model=model, input=prompt, response_format={"type": "text", "schema": schema})
invalid:
  - client.interactions.create(model=model, input=prompt, response_format=Recipe.model_json_schema())
