# Copied from ../javascript by `python -m tools.pack`.
id: GIA106-typescript
valid:
  - show((await ai.interactions.get(id)).output_text);
invalid:
  - |
    const response = await fetch(`https://generativelanguage.googleapis.com/v1/interactions/${id}`);
    show((await response.json()).output_text);
