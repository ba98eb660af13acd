id: GIA206-python
snapshots:
  "for event in client.interactions.get(id=name, stream=True):\n    if event.event_type == \"step.start\" and event.step.type == \"function_call\":\n        run(**event.step.arguments)\n":
    labels:
    - source: arguments
      style: primary
      start: 165
      end: 174
