id: GIA402-python
snapshots:
  "client.interactions.create(model=model, input=[{\"role\": \"user\", \"content\": prompt}])\n":
    labels:
    - source: "\"role\""
      style: primary
      start: 48
      end: 54
    - source: ":"
      style: secondary
      start: 54
      end: 55
    - source: "{\"role\": \"user\", \"content\": prompt}"
      style: secondary
      start: 47
      end: 82
    - source: "\"role\": \"user\""
      style: secondary
      start: 48
      end: 62
  "history.append(dict(role=\"user\", content=prompt))\nrequest = {\"model\": model, \"input\": history}\nclient.interactions.create(**request)\n":
    labels:
    - source: role
      style: primary
      start: 20
      end: 24
    - source: "="
      style: secondary
      start: 24
      end: 25
    - source: (role="user", content=prompt)
      style: secondary
      start: 19
      end: 48
    - source: role="user"
      style: secondary
      start: 20
      end: 31
