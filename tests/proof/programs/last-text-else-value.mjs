import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

for (const input of ["Title this essay.", "Say nothing."]) {
  const reply = await ai.interactions.create({ model, input });
  console.log(reply.outputs?.at(-1)?.text ?? "Untitled");
  console.log(reply.outputs?.length ? reply.outputs[reply.outputs.length - 1].text : null);
  console.log((reply.outputs && reply.outputs.at(-1).text) || "Draft");
}
