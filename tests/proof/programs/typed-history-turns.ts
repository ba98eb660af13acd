import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const history: Interactions.Turn[] = [];
for (const line of ["I would like a table.", "For two."]) {
  history.push({ role: "user", content: [{ type: "text", text: line }] });
  const interaction = await ai.interactions.create({ model, input: history, store: false });
  history.push({ role: "model", content: interaction.outputs });
  for (const output of interaction.outputs ?? []) {
    if (output.type === "text") console.log(output.text);
  }
}
