# Copied from ../javascript by `python -m tools.pack`.
id: GIA102-tsx
valid:
  - (await ai.interactions.get(id)).steps.filter(isAnswer).at(-1).content;
invalid:
  - (await ai.interactions.get(id)).steps.at(-1).content;
  - |
    const { steps } = await ai.interactions.get(id);
    const last = steps[steps.length - 1];
    show(last.content);
