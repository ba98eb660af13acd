import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

async function* words(id) {
  for await (const { event_type: kind, delta } of await ai.interactions.get(id, { stream: true })) {
    if (kind === "interaction.complete") return;
    if (kind !== "content.delta") continue;
    if (delta.type === "text") yield delta.text;
  }
}

const job = await ai.interactions.create({ model, input: "Write the minutes.", background: true });
let minutes = "";
for await (const word of words(job.id)) minutes += word;
console.log(minutes);
