id: GIA601-javascript
valid:
  - |
    ai.models.generateContent({ model: "gemini-2.0-flash", contents });
    ai.interactions.create({ model, input });
  - |
    ai.interactions.create({ model: asked === "gemini-2.0-flash" ? successor : asked, input });
  - |
    const ai = new GoogleGenAI({ vertexai: true });
    ai.interactions.create({ model: "gemini-2.0-flash", input });
invalid:
  - |
    ai.interactions.create({ agent: "deep-research-pro-preview-12-2025", input });
  - |
    const model = process.env.MODEL ?? "gemini-2.0-flash";
    ai.interactions.create({ model, input });
