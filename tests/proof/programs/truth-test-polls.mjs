import { setTimeout as sleep } from "node:timers/promises";
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

let job = await ai.interactions.create({ model, input: "Index the archive.", background: true });
let polls = 0;
while (!job.outputs && polls < 5) {
  await sleep(10);
  job = await ai.interactions.get(job.id);
  polls += 1;
}
console.log(`${polls} polls`);
for (const output of job.outputs) {
  console.log(output.type, output.text);
}
