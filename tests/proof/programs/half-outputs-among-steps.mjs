import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const history = [{ type: "user_input", content: [{ type: "text", text: "Start a story." }] }];
const opening = await ai.interactions.create({ model, input: history, store: false });
history.push(...opening.outputs);
history.push({ type: "user_input", content: [{ type: "text", text: "Go on." }] });
const sequel = await ai.interactions.create({ model, input: history, store: false });
console.log(sequel.output_text);
