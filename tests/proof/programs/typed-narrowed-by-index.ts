import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});

function kinds(items: Interactions.Interaction["outputs"]): string {
  return (items ?? []).map((item) => item.type).join();
}

for (const input of ["Name a river.", "Say nothing."]) {
  const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input });
  console.log(reply.outputs && reply.outputs[0].type === "text" ? reply.outputs[0].text : "(none)");
  const first = reply.outputs && reply.outputs[0];
  console.log(first?.type, kinds(reply.outputs));
}
