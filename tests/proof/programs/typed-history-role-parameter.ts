import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const history: Interactions.Turn[] = [];

function remember(role: "user" | "model", text: string): void {
  history.push({ role, content: text });
}

for (const question of ["Name a fruit.", "Another."]) {
  remember("user", question);
  const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input: history });
  const last = reply.outputs![reply.outputs!.length - 1];
  if (last.type === "text") {
    remember("model", last.text);
    console.log(last.text);
  }
}
