import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

function transcript({ status, outputs }) {
  const lines = outputs.filter(({ type }) => type === "text").map(({ text }) => text);
  return `${status}: ${lines.join(" / ")}`;
}

const interaction = await ai.interactions.create({ model: "gemini-3-pro-image", input: "Draw a comic." });
console.log(transcript(interaction));
