import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});

function textOf(items: Interactions.Content[] | undefined): string {
  return (items ?? []).map((item) => (item.type === "text" ? item.text : "")).join("");
}

const history: Interactions.Turn[] = [];
for (const question of ["Why tides?", "And when?"]) {
  history.push({ role: "user", content: question });
  const reply = await ai.interactions.create({ model: "gemini-2.5-flash", input: history });
  history.push({ role: "model", content: textOf(reply.outputs) });
}
for (const turn of history) console.log(turn.role, turn.content);
