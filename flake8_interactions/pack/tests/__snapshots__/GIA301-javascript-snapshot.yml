id: GIA301-javascript
snapshots:
  "ai.interactions.create({ model, input, ...(asJson && { response_mime_type: \"application/json\" }) });\n":
    labels:
    - source: response_mime_type
      style: primary
      start: 55
      end: 73
  "const request = { model, input };\nrequest.response_mime_type = \"application/json\";\nai.interactions.create(request);\n":
    labels:
    - source: response_mime_type
      style: primary
      start: 42
      end: 60
