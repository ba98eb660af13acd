import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

export async function ask(content) {
  const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input: [{ role: "user", content }] });
  console.log(reply.outputs.at(-1).text);
}

await ask("A string");
// As a caller that the linter cannot see.
await Reflect.apply(ask, null, JSON.parse('[[{"type": "text", "text": "Blocks"}]]'));
