# The cases of `ast-grep test`, by code, for JavaScript, TypeScript and TSX. `preamble` goes in front of each.
preamble: import { GoogleGenAI } from "@google/genai";
GIA101:
  valid:
    - |
      const reply = await ai.interactions.create({ model, input });
      show(reply.output_text ?? reply.outputs?.at(-1)?.text);
    - |
      const state = { interactions: new Map() };
      show(state.interactions.get(id).outputs);
  invalid:
    - |
      const reply = await ai.interactions.create({ model, input });
      const finished = Date.now();
      show(reply?.['outputs']);
    - const { outputs = [] } = await ai.interactions.get(id);
    - ai.interactions.get(id).then((saved) => saved.outputs);
GIA102:
  valid:
    - (await ai.interactions.get(id)).steps.filter(isAnswer).at(-1).content;
  invalid:
    - (await ai.interactions.get(id)).steps.at(-1).content;
    - |
      const { steps } = await ai.interactions.get(id);
      const last = steps[steps.length - 1];
      show(last.content);
GIA103:
  valid:
    - (await ai.interactions.get(id)).steps.filter((step) => step.type === "thought");
  invalid:
    - (await ai.interactions.get(id)).steps.filter((step) => step.type === "text");
GIA104:
  valid:
    - (await ai.interactions.create({ model, input })).steps.flatMap((step) => step.content ?? []);
  invalid:
    - (await ai.interactions.create({ model, input })).steps.map((step) => step.content[0]);
GIA105:
  valid:
    - 'ai.interactions.create({ model, input: rows.map(({ role }) => toStep(role)) });'
  invalid:
    - show((await ai.interactions.get(id)).usage?.total_reasoning_tokens);
GIA106:
  valid:
    - show((await ai.interactions.get(id)).output_text);
  invalid:
    - |
      const response = await fetch(`https://generativelanguage.googleapis.com/v1/interactions/${id}`);
      show((await response.json()).output_text);
GIA201:
  valid:
    - show(["content.delta", "step.delta"].includes(event.event_type));
    - stream.on("content.delta", show);
  invalid:
    - show(event?.event_type === 'content.delta');
    - 'switch (event.event_type) { case "content.stop": close(); }'
GIA202:
  valid:
    - for await (const event of await ai.interactions.get(id, options)) show(event.event_type === "step.delta");
  invalid:
    - for await (const event of await ai.interactions.get(id, options)) show(event.type === "step.delta");
GIA203:
  valid:
    - if (event.event_type === "content.start") show(event.step ?? event.content);
  invalid:
    - if (event.event_type === "content.start") show(event.content);
GIA204:
  valid:
    - show(event.event_type === "content.delta" && step.type === "function_call");
  invalid:
    - show(event.event_type === "content.delta" && event.delta?.type === "function_call");
GIA205:
  valid:
    - if (event.event_type && event.delta.type === "arguments_delta") show(parsePartial(event.delta.arguments));
  invalid:
    - if (event.event_type && event.delta.type === "arguments_delta") show(JSON.parse(event.delta.arguments));
GIA206:
  valid:
    - |
      for await (const event of await ai.interactions.get(id, options)) {
        if (event.event_type === "step.start" && event.step.type === "function_call") show(event.step.name);
      }
  invalid:
    - |
      for await (const event of await ai.interactions.get(id, options)) {
        if (event.event_type === "step.start" && event.step.type === "function_call") run(event.step.arguments);
      }
GIA301:
  valid:
    - 'ai.models.generateContent({ model, contents, config: { response_mime_type: "application/json" } });'
  invalid:
    - 'ai.interactions.create({ model, input, ...(asJson && { response_mime_type: "application/json" }) });'
GIA302:
  valid:
    - 'ai.interactions.create({ model, input, response_format: { type: "text", schema } });'
  invalid:
    - 'ai.interactions.create({ model, input, response_format: { type: "object", properties } });'
GIA303:
  valid:
    - 'ai.models.generateContent({ model, contents, config: { image_config } });'
  invalid:
    - 'ai.interactions.create({ model, input, generation_config: { image_config } });'
GIA304:
  valid:
    - 'ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-20" } });'
  invalid:
    - 'ai.interactions.create({ model, input }, { headers: { "Api-Revision": "2026-05-07" } });'
GIA401:
  valid:
    - 'ai.interactions.create({ model, input: (await ai.interactions.get(id)).outputs[0].text });'
  invalid:
    - |
      const history = [];
      const reply = await ai.interactions.create({ model, input: history });
      history.push({ role: "model", content: reply.outputs });
GIA402:
  valid:
    - 'ai.interactions.create({ model, input: [{ role: "user", content }].map(toStep) });'
  invalid:
    - 'ai.interactions.create({ model, input: rows.map(({ role, content }) => ({ role, content })) });'
GIA403:
  valid:
    - 'ai.interactions.create({ model, input: [{ type: "user_input", content }, { type: "function_result" }] });'
  invalid:
    - 'ai.interactions.create({ model, input: [{ type: "text", text }, { type: "function_result" }] });'
GIA404:
  valid:
    - 'ai.interactions.create({ model, input: [...(await ai.interactions.get(id)).steps] });'
  invalid:
    - 'ai.interactions.create({ model, input: [(await ai.interactions.get(id)).steps] });'
