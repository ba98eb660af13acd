import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

async function render(input: string): Promise<string | undefined> {
  const { outputs, status } = await ai.interactions.create({ model: "gemini-3-pro-image", input });
  if (!outputs) return status;
  const image = outputs.find((output) => output.type === "image");
  return image && `data:${image.mime_type};base64,${image.data}`;
}

console.log(await render("Draw an avatar."));
console.log(await render("Say nothing."));
