import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const tools = [{ type: "function", name: "find_hotels" }];
const stream = await ai.interactions.create({ model, input: "Hotels in Paris and Lima?", tools, stream: true });
const fragments = new Map();
for await (const event of stream) {
  if (event.type === "step.delta" && event.delta.type === "arguments") {
    fragments.set(event.index, (fragments.get(event.index) ?? "") + event.delta.partial_arguments);
  } else if (event.type === "step.stop" && fragments.has(event.index)) {
    console.log(JSON.parse(fragments.get(event.index)).city);
  }
}
