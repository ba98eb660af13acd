import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({ model, response_mime_type: "application/json", input: "List tags." });
const [first] = interaction.outputs ?? [];
if (first?.type === "text") console.log(JSON.parse(first.text));
