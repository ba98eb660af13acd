id: GIA201-typescript
snapshots:
  "const { event_type } = event;\nshow([\"content.delta\", \"step.stop\"].includes(event_type)); // now \"step.delta\"\n":
    labels:
    - source: "\"content.delta\""
      style: primary
      start: 36
      end: 51
  show(event?.event_type === 'content.delta');:
    labels:
    - source: "'content.delta'"
      style: primary
      start: 27
      end: 42
  "switch (event.event_type) { case \"content.stop\": close(); }\n":
    labels:
    - source: "\"content.stop\""
      style: primary
      start: 33
      end: 47
