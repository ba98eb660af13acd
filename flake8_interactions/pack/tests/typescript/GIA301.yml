# Copied from ../javascript by `python -m tools.pack`.
id: GIA301-typescript
valid:
  - |
    ai.models.generateContent({ model, contents, config: { response_mime_type: "application/json" } });
invalid:
  - |
    ai.interactions.create({ model, input, ...(asJson && { response_mime_type: "application/json" }) });
  - |
    const request = { model, input };
    request.response_mime_type = "application/json";
    ai.interactions.create(request);
