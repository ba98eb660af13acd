id: GIA201-python
snapshots:
  "DELTA = \"content.delta\"\nis_delta = event.event_type == DELTA\n":
    labels:
    - source: "\"content.delta\""
      style: primary
      start: 8
      end: 23
    - source: DELTA
      style: secondary
      start: 0
      end: 5
    - source: DELTA = "content.delta"
      style: secondary
      start: 0
      end: 23
  "is_delta = event[\"event_type\"] == 'content.delta'":
    labels:
    - source: "'content.delta'"
      style: primary
      start: 34
      end: 49
  "kind = getattr(event, \"event_type\", None)\nif kind == \"content.delta\":  # now \"step.delta\"\n    pass\n":
    labels:
    - source: "\"content.delta\""
      style: primary
      start: 53
      end: 68
  "match event.event_type:\n    case \"step.delta\" | \"content.stop\":\n        pass\n":
    labels:
    - source: "\"content.stop\""
      style: primary
      start: 48
      end: 62
