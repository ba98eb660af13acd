import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const schema = { type: "object", properties: { summary: { type: "string" } }, required: ["summary"] };
const stream = await ai.interactions.create({
  model: "gemini-3-flash-preview",
  input: "Summarize the plot of Hamlet.",
  response_format: { type: "text", mime_type: "application/json", schema },
  stream: true,
});

let text = "";
for await (const event of stream) {
  if (event.event_type === "step.delta" && event.delta.type === "text") {
    text += event.delta.text; // A delta can end anywhere, even inside a string.
  }
}

const result = JSON.parse(text);
console.log(result.summary);
