id: GIA301-python
snapshots:
  "client.interactions.create(model=model, input=prompt, response_mime_type=\"application/json\")":
    labels:
    - source: response_mime_type
      style: primary
      start: 54
      end: 72
  "request = {\"model\": model, \"input\": prompt}\nrequest[\"response_mime_type\"] = \"application/json\"\nclient.interactions.create(**request)\n":
    labels:
    - source: "\"response_mime_type\""
      style: primary
      start: 52
      end: 72
