import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const history: { role: string; content: string }[] = [];

for (const question of ["Name a fruit.", "Another."]) {
  history.push({ role: "user", content: question });
  const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input: history });
  const last = reply.outputs?.at(-1);
  history.push({ role: "model", content: last?.type === "text" ? last.text : "" });
}
console.log(JSON.stringify(history));
