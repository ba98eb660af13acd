import { setTimeout as sleep } from "node:timers/promises";
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

let job = await ai.interactions.create({ model: "gemini-3-flash-preview", input: "Name a river.", background: true });
while (job.status === "queued" || job.status === "in_progress") {
  await sleep(1000);
  job = await ai.interactions.get(job.id);
}
if (job.status !== "completed") throw new Error(`The interaction ended as ${job.status}`);
console.log(job.output_text);
