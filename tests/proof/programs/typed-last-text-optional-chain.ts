import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const transcript: { type: string }[] = [];

async function shout(input: string): Promise<string | undefined> {
  const reply = await ai.interactions.create({ model, input });
  const last = reply.outputs?.at(-1) as Interactions.TextContent | undefined;
  return last?.text.toUpperCase();
}

const kept = await ai.interactions.create({ model, input: "Name a lake." });
transcript.push(...(kept.outputs ?? []));
console.log(transcript.length, await shout("Name a hill."), await shout("Say nothing."));
