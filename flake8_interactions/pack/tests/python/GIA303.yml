id: GIA303-python
valid:
  - |
    client.models.generate_content(model=model, contents=prompt, config={"image_config": square})
invalid:
  - |
    client.interactions.create(model=model, input=prompt, generation_config={"image_config": square})
