import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const stream = await ai.interactions.create({
  model: "gemini-3-flash-preview",
  input: "What is the weather in Paris and in Zürich?",
  tools: [{ type: "function", name: "get_weather", parameters }],
  stream: true,
});

const calls = new Map(); // By event.index, which keeps parallel calls apart.
for await (const event of stream) {
  if (event.event_type === "step.start" && event.step.type === "function_call") {
    calls.set(event.index, { call: event.step, text: "" }); // Only this event has the id and the name.
  } else if (event.event_type === "step.delta" && event.delta.type === "arguments_delta" && calls.has(event.index)) {
    calls.get(event.index).text += event.delta.arguments ?? "";
  } else if (event.event_type === "step.stop" && calls.has(event.index)) {
    const { call, text } = calls.get(event.index);
    calls.delete(event.index);
    const args = text ? JSON.parse(text) : call.arguments; // Only now is the JSON whole.
    console.log(call.id, call.name, args.city);
  }
}
