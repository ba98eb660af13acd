import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

function textOf(interaction: Interactions.Interaction): string {
  return (interaction.outputs ?? [])
    .filter((output): output is Interactions.TextContent => output.type === "text")
    .map((output) => output.text)
    .join("\n");
}

console.log(textOf(await ai.interactions.create({ model: "gemini-3-pro-image", input: "Draw a teapot." })));
console.log(JSON.stringify(textOf(await ai.interactions.create({ model, input: "Say nothing." }))));
