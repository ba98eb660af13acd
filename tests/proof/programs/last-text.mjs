import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({
  model,
  input: "Name a cheese.",
  generation_config: { thinking_level: "low" },
});
console.log(interaction.outputs[interaction.outputs.length - 1].text);

const stored = await ai.interactions.get(interaction.id);
console.log(`Stored: ${stored.outputs.at(-1).text.toUpperCase()}`);
