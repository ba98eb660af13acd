# Copied from ../javascript by `python -m tools.pack`.
id: GIA101-tsx
valid:
  - |
    const reply = await ai.interactions.create({ model, input });
    show(reply.output_text ?? reply.outputs?.at(-1)?.text);
  - |
    const state = { interactions: new Map() };
    show(state.interactions.get(id).outputs);
  - |
    const reply = await ai.interactions.create({ model, input });
    expect(reply.outputs).toBeUndefined();
  - |
    const reply = await ai.interactions.create({ model, input });
    reply.outputs = rebuild(reply);
    show(reply.outputs);
  - |
    let reply = await ai.interactions.get(id);
    reply = await mistral.conversations.start(request);
    show(reply.outputs);
  - 'ai.interactions.get(id); const count = (job: Build) => job.outputs.length;'
  - |
    const client = new Crm();
    const note = await client.interactions.create({ contact, input, model: "phone" });
    show(note.outputs);
invalid:
  - |
    const reply = await ai.interactions.create({ model, input });
    const finished = Date.now();
    show(reply?.['outputs']);
  - const { outputs = [] } = await ai.interactions.get(id);
  - ai.interactions.get(id).then((saved) => saved.outputs);
  - |
    // Not keras or lyria: to do, read reply.steps.
    const reply = await ai.interactions.create({ model, input });
    summary.outputs = [];
    show(reply.outputs);
  - |
    const ask = (input) => ai.interactions.create({ model, input });
    show((await ask("Hi")).outputs);
  - |
    const textOf = (result) => result.outputs.at(-1).text;
    show(textOf(await ai.interactions.get(id)));
  - |
    const BASE = "https://generativelanguage.googleapis.com/v1beta";
    const response = await fetch(`${BASE}/interactions/${id}`);
    const saved = await response.json();
    show(saved.outputs);
  - |
    class Chat {
      async ask(input) { this.last = await ai.interactions.create({ model, input }); }
      show() { show(this.last.outputs); }
    }
  - 'import "@google/genai"; const count = (x: Interactions.Interaction) => (x as any).outputs!.length;'
  - import "@google/genai"; const count = (cached as Interactions.Interaction).outputs?.length;
  - |
    import { getInteraction } from "./gemini.js";
    show((await getInteraction(id)).outputs);
  - |
    const answer = await ai.interactions.create({ model, input }).catch(() => null);
    show(answer?.outputs);
  - "import { Interactions } from '@google/genai'; ({ id, reply }: { reply: Interactions.Interaction }) => reply.outputs;"
