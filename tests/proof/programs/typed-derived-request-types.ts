import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";
const batch: Interactions.CreateModelInteractionParamsNonStreaming[] = [{ model, input: "Name a river." }];
const defaults: Omit<Interactions.CreateModelInteractionParamsNonStreaming, "input"> = { model };

const first = await ai.interactions.create(batch[0]);
const second = await ai.interactions.create({ ...defaults, input: "Name a lake." });
console.log(first.outputs?.length, second.outputs?.length);
