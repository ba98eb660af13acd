import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const schema = { type: "object", properties: { summary: { type: "string" } }, required: ["summary"] };

const stream = await ai.interactions.create({
  model,
  input: "Summarize the invoice.",
  response_mime_type: "application/json",
  response_format: schema,
  stream: true,
});
let json = "";
for await (const event of stream) {
  if (event.event_type === "content.delta" && event.delta.type === "text") json += event.delta.text;
}
console.dir(JSON.parse(json), { depth: null });
