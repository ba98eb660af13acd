import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

async function answer(question: string): Promise<string> {
  const interaction = await ai.interactions.create({ model, input: question });
  const last = interaction.outputs?.at(-1);
  return last?.type === "text" ? last.text : "I do not know.";
}

console.log(await answer("How deep is the sea?"));
console.log(await answer("Say nothing."));
