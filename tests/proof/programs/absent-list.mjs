import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});

async function items(input) {
  return (await ai.interactions.create({ model: "gemini-3-flash-preview", input })).outputs;
}

for (const input of ["Name a river.", "Say nothing."]) {
  const found = await items(input);
  console.log(found?.length ?? "none", found === undefined);
}
