import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({ model, input: "Solve it.", generation_config: { thinking_level: "high" } });
console.log(interaction.output_text, interaction.usage?.total_reasoning_tokens ?? 0);
