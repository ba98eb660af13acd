import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({
  model,
  input: "Plan a heist.",
  generation_config: { thinking_level: "high", thinking_summaries: "auto" },
});
const thoughts = interaction.outputs?.filter((item): item is Interactions.ThoughtContent => item.type === "thought");
for (const thought of thoughts ?? []) {
  console.log(thought.signature, thought.summary?.length);
}
