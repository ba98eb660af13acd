# Copied from ../javascript by `python -m tools.pack`.
id: GIA403-typescript
valid:
  - |
    ai.interactions.create({ model, input: [{ type: "user_input", content }, { type: "function_result" }] });
invalid:
  - |
    ai.interactions.create({ model, input: [{ type: "text", text }, { type: "function_result" }] });
  - |
    const input = [{ role: "user", content }];
    const reply = await ai.interactions.create({ model, input });
    input.push(...reply.steps);
