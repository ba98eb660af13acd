# Copied from ../javascript by `python -m tools.pack`.
id: GIA203-tsx
valid:
  - if (event.event_type === "content.start") show(event.step ?? event.content);
invalid:
  - if (event.event_type === "content.start") show(event.content);
