import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const tools = [{ type: "function", name: "find_trains", parameters: { type: "object" } }];

for (const input of ["A train to Paris, please.", "Paris or Zürich?", "Say nothing."]) {
  const interaction = await ai.interactions.create({ model, input, tools });
  const calls = (interaction.outputs ?? []).filter((output) => output.type === "function_call");
  console.log(calls.map(({ name, arguments: args }) => `${name}(${args.city})`));
  console.log(interaction.outputs?.find((output) => output.type === "function_call")?.id);
}
