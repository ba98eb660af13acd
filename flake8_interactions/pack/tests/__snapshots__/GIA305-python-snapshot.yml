id: GIA305-python
snapshots:
  "client.interactions.create(model=model, contents=prompt)\n":
    labels:
    - source: contents=prompt
      style: primary
      start: 40
      end: 55
    - source: contents
      style: secondary
      start: 40
      end: 48
  "client.interactions.create(model=model, input=[{\"type\": \"function_response\", \"call_id\": call.id}])\n":
    labels:
    - source: "\"function_response\""
      style: primary
      start: 56
      end: 75
    - source: "input=[{\"type\": \"function_response\", \"call_id\": call.id}]"
      style: secondary
      start: 40
      end: 97
    - source: "\"type\": \"function_response\""
      style: secondary
      start: 48
      end: 75
  "client.interactions.create(model=model, input=prompt, generation_config={\"response_mime_type\": \"application/json\"})\n":
    labels:
    - source: "\"response_mime_type\""
      style: primary
      start: 73
      end: 93
    - source: "generation_config={\"response_mime_type\": \"application/json\"}"
      style: secondary
      start: 54
      end: 114
    - source: "generation_config={\"response_mime_type\": \"application/json\"}"
      style: secondary
      start: 54
      end: 114
  "client.interactions.create(model=model, input=prompt, tools=[{\"google_search\": {}}])\n":
    labels:
    - source: "\"google_search\""
      style: primary
      start: 62
      end: 77
    - source: "{\"google_search\": {}}"
      style: secondary
      start: 61
      end: 82
    - source: "{\"google_search\": {}}"
      style: secondary
      start: 61
      end: 82
  "request = {\"model\": model, \"input\": prompt}\nrequest[\"temperature\"] = 0\nclient.interactions.create(**request)\n":
    labels:
    - source: "\"temperature\""
      style: primary
      start: 52
      end: 65
  "url = \"https://generativelanguage.googleapis.com/v1beta/interactions\"\nrequests.post(url, json={\"model\": model, \"input\": prompt, \"systemInstruction\": \"Be brief.\"})\n":
    labels:
    - source: "\"systemInstruction\""
      style: primary
      start: 128
      end: 147
