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
  "history.append({\"role\": \"user\", \"content\": prompt})\nclient.interactions.create(model=model, input=history[-20:])\n":
    labels:
    - source: "\"role\""
      style: primary
      start: 16
      end: 22
    - source: ":"
      style: secondary
      start: 22
      end: 23
    - source: "{\"role\": \"user\", \"content\": prompt}"
      style: secondary
      start: 15
      end: 50
    - source: "\"role\": \"user\""
      style: secondary
      start: 16
      end: 30
