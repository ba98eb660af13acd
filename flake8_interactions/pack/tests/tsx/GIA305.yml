# Copied from ../javascript by `python -m tools.pack`.
id: GIA305-tsx
valid:
  - |
    const generation_config = { temperature, thinking_level: "low" };
    ai.interactions.create({ model, input, generation_config });
  - |
    ai.interactions.create({ model, input, tools: [{ type: "retrieval", file_search: {} }] });
  - |
    ai.interactions.create({ model, input });
    ai.models.generateContent({ model, contents, config: { temperature } });
  - |
    ai.interactions.create({ model, input });
    ask({ model: "gemini-3.8-flash", input, previousInteractionId });
  - |
    const request = { model, input, temperature };
    delete request.temperature;
    ai.interactions.create(request);
invalid:
  - |
    ai.interactions.create({ model, input, previousInteractionId });
  - |
    ai.interactions.create({ model, input, generation_config: { maxOutputTokens: 200 } });
  - |
    ai.interactions.create({ model, input, tools: [{ googleSearch: {} }] });
  - |
    ai.interactions.create({ model, input: [{ type: "input_text", text }] });
