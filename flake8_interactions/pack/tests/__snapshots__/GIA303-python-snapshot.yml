id: GIA303-python
snapshots:
  "client.interactions.create(model=model, input=prompt, generation_config={\"image_config\": square})\n":
    labels:
    - source: "\"image_config\""
      style: primary
      start: 73
      end: 87
    - source: "generation_config={\"image_config\": square}"
      style: secondary
      start: 54
      end: 96
    - source: "\"image_config\": square"
      style: secondary
      start: 73
      end: 95
