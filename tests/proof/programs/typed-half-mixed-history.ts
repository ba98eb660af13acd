import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const history: Interactions.Step[] = [{ type: "user_input", content: [{ type: "text", text: "Ping." }] }];
const first = await ai.interactions.create({ model, input: history, store: false });
history.push(...first.steps);
history.push({ role: "user", content: "Ping again." });
const second = await ai.interactions.create({ model, input: history, store: false });
console.log(second.output_text);
