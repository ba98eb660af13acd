id: GIA206-tsx
snapshots:
  "for await (const event of await ai.interactions.get(id, options)) {\n  if (event.event_type === \"step.start\" && event.step.type === \"function_call\") run(event.step.arguments);\n}\n":
    labels:
    - source: arguments
      style: primary
      start: 163
      end: 172
