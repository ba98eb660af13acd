import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const { id, outputs } = await ai.interactions.create({ model: "gemini-3-pro-image", input: "Draw a kite." });
console.log(id, outputs.map((output) => output.type));

const { outputs: parts = [] } = await ai.interactions.create({ model, input: "Say nothing." });
console.log(parts.length);
