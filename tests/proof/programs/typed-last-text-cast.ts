import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

async function headline(story: string): Promise<string> {
  const interaction = await ai.interactions.create({ model, input: story });
  return (interaction.outputs!.at(-1) as Interactions.TextContent).text;
}

console.log((await headline("A whale visits the harbour.")).length);
console.log(await headline("The whale leaves."));
