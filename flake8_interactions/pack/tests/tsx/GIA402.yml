# Copied from ../javascript by `python -m tools.pack`.
id: GIA402-tsx
valid:
  - |
    ai.interactions.create({ model, input: [{ role: "user", content }].map(toStep) });
  - |
    openai.responses.create({ model, input: [{ role: "user", content }] });
    ai.interactions.create({ model, input: content });
invalid:
  - |
    ai.interactions.create({ model, input: rows.map(({ role, content }) => ({ role, content })) });
  - |
    history.push({ role: "user", content: prompt });
    ai.interactions.create({ model, input: history.slice(-20) });
