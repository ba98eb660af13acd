import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({
  model,
  input: "Dim the lights in Lima.",
  tools: [{ type: "function", name: "dim_lights" }],
  generation_config: { thinking_level: "low" },
});
interaction.outputs.forEach((output, position) => {
  if (output.type === "function_call") {
    console.log(position, "call", output.name, output.arguments);
  } else {
    console.log(position, output.type, output.text ?? "");
  }
});
