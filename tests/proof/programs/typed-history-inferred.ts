import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const examples = [
  { role: "user", content: "happy" },
  { role: "model", content: "sad" },
  { role: "user", content: "tall" },
];
const interaction = await ai.interactions.create({ model, input: examples, system_instruction: "Give the opposite." });
console.log(interaction.outputs?.map((output) => (output.type === "text" ? output.text : "")).join(""));
