import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const handlers: Record<string, (city: unknown) => Promise<unknown>> = { population: async (city) => `many in ${city}` };

const params: Interactions.CreateModelInteractionParamsNonStreaming = {
  model,
  input: "Is Lima bigger than Paris?",
  tools: [{ type: "function", name: "population", parameters: { type: "object" } }],
};
const interaction = await ai.interactions.create(params);
console.log(new Date(interaction.created).getUTCFullYear());

const results: Interactions.Content[] = [];
for (const output of interaction.outputs ?? []) {
  if (output.type !== "function_call") continue;
  const result = await handlers[output.name](output.arguments.city);
  results.push({ type: "function_result", call_id: output.id, name: output.name, result });
}
const final = await ai.interactions.create({ model, input: results, previous_interaction_id: interaction.id });
console.log(final.outputs?.length);
