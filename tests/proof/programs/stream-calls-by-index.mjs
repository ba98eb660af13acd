import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const tools = [{ type: "function", name: "get_weather" }];
const request = { model: "gemini-3-flash-preview", input: "Paris or Lima?", tools, stream: true };

const calls = new Map();
for await (const event of await ai.interactions.create(request)) {
  if (event.event_type === "content.delta" && event.delta.type === "function_call") {
    calls.set(event.index, event.delta.arguments);
  }
}
console.log([...calls.values()]);
