import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});

export async function answer(messages: { mine: boolean; text: string }[]) {
  const turns: Interactions.Turn[] = messages.map((message) => ({
    role: message.mine ? "user" : "model",
    content: [{ type: "text", text: message.text }],
  }));
  return ai.interactions
    .create({ model: "gemini-3-flash-preview", input: turns })
    .then(({ outputs }) => outputs?.find((output) => output.type === "text")?.text);
}

console.log(await answer(["Hello", "Hi", "Name a river."].map((text, at) => ({ mine: at !== 1, text }))));
