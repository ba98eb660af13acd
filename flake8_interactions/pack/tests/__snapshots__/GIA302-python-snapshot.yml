id: GIA302-python
snapshots:
  "client.interactions.create(model=model, input=prompt, response_format=Recipe.model_json_schema())":
    labels:
    - source: response_format
      style: primary
      start: 54
      end: 69
    - source: Recipe.model_json_schema()
      style: secondary
      start: 70
      end: 96
    - source: response_format=Recipe.model_json_schema()
      style: secondary
      start: 54
      end: 96
