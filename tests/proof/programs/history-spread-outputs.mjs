import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const question = "How warm is Lima?";
const first = await ai.interactions.create({ model, input: question, tools: [{ type: "function", name: "measure" }] });
const call = first.outputs.find((output) => output.type === "function_call");

const second = await ai.interactions.create({
  model,
  input: [
    { role: "user", content: question },
    { role: "model", content: [...first.outputs] },
    { role: "user", content: [{ type: "function_result", call_id: call.id, name: call.name, result: "19 degrees" }] },
  ],
});
console.log(second.outputs.at(-1).text);
