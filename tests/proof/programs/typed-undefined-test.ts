import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

function progress(job: Interactions.Interaction): string {
  if (job.outputs === undefined) {
    return `${job.status}, nothing yet`;
  }
  return `${job.status}, ${job.outputs.length} item(s), first ${job.outputs[0].type}`;
}

let job = await ai.interactions.create({ model, input: "Compare the bids.", background: true });
while (job.status === "in_progress") {
  job = await ai.interactions.get(job.id);
  console.log(progress(job));
}
