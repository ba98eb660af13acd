# Copied from ../javascript by `python -m tools.pack`.
id: GIA201-typescript
valid:
  - show(["content.delta", "step.delta"].includes(event.event_type));
  - stream.on("content.delta", show);
  - show(row.event_type === "interaction.complete");
invalid:
  - show(event?.event_type === 'content.delta');
  - |
    switch (event.event_type) { case "content.stop": close(); }
  - |
    const { event_type } = event;
    show(["content.delta", "step.stop"].includes(event_type)); // now "step.delta"
