import { setTimeout as sleep } from "node:timers/promises";
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

async function ask(input) {
  for (const pause of [1000, 2000, 4000]) {
    try {
      return (await ai.interactions.create({ model: "gemini-3-flash-preview", input })).output_text;
    } catch (error) {
      // The errors of Interactions calls have no exported class.
      if (error.status !== 429) throw error;
      await sleep(pause);
    }
  }
  throw new Error("still over the rate limit");
}

console.log(await ask("Name a river."));
