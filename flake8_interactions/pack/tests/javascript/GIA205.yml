id: GIA205-javascript
valid:
  - if (event.event_type && event.delta.type === "arguments_delta") show(parsePartial(event.delta.arguments));
invalid:
  - if (event.event_type && event.delta.type === "arguments_delta") show(JSON.parse(event.delta.arguments));
  - |
    for await (const event of await ai.interactions.get(id, options)) {
      buffer += event.delta.text;
      show(JSON.parse(buffer));
    }
