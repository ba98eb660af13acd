import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const settings = JSON.parse('{"tools": [{"type": "function", "name": "get_weather"}]}');

const marks = [];
const request = { model: "gemini-3-flash-preview", input: "Paris or Lima?", stream: true, ...settings };
for await (const event of await ai.interactions.create(request)) {
  if (event.event_type === "content.delta") {
    marks.push({ kind: event.event_type, text: event.delta.text ?? "(working)" });
  } else if (event.event_type === "interaction.complete") {
    console.log(event.interaction.outputs?.length ?? "no outputs");
  }
}
console.log(marks);
