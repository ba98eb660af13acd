import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

async function firstText(input) {
  const reply = input ? await ai.interactions.create({ model: "gemini-3-flash-preview", input }) : undefined;
  return(reply?.outputs?.[0].text);
}

for (const input of ["Name a river.", "Say nothing.", ""]) console.log(await firstText(input));
