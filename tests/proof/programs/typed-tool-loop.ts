import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const tools: Interactions.Tool[] = [{ type: "function", name: "population", parameters: { type: "object" } }];

function execute(call: Interactions.FunctionCallContent): Interactions.FunctionResultContent {
  return { type: "function_result", call_id: call.id, name: call.name, result: `many in ${call.arguments.city}` };
}

const interaction = await ai.interactions.create({ model, input: "Is Lima bigger than Paris?", tools });
const results: Interactions.FunctionResultContent[] = [];
for (const output of interaction.outputs ?? []) {
  if (output.type === "function_call") results.push(execute(output));
}
const final = await ai.interactions.create({ model, input: results, previous_interaction_id: interaction.id });
for (const output of final.outputs ?? []) {
  if (output.type === "text") console.log(output.text);
}
