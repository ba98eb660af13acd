id: GIA203-javascript
valid:
  - if (event.event_type === "content.start") show(event.step ?? event.content);
invalid:
  - if (event.event_type === "content.start") show(event.content);
