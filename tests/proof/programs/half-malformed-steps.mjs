import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const first = await ai.interactions.create({
  model,
  input: { type: "user_input", content: [{ type: "text", text: "Heads or tails?" }] },
});
const second = await ai.interactions.create({
  model,
  input: [{ type: "user_input", content: "Heads or tails?" }, first.steps, { type: "user_input", content: "Again." }],
});
console.log(second.output_text);
