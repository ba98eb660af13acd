import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const history = [];

async function say(message) {
  history.push({ role: "user", content: message });
  const interaction = await ai.interactions.create({
    model,
    input: history,
    store: false,
    generation_config: { thinking_level: "low" },
  });
  history.push({ role: "model", content: interaction.outputs });
  return interaction.outputs.at(-1).text;
}

console.log(await say("Open the door."));
console.log(await say("Go north."));
