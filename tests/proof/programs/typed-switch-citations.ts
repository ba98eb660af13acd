import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const interaction = await ai.interactions.create({ model, input: "Check this claim.", tools: [{ type: "google_search" }] });
for (const output of interaction.outputs!) {
  switch (output.type) {
    case "google_search_call":
      console.log("searched for", output.arguments.queries?.join(" and "));
      break;
    case "text":
      console.log(output.text);
      for (const note of output.annotations ?? []) {
        if (note.type === "url_citation") console.log(`- ${note.title}: ${note.url}`);
      }
      break;
    default:
      console.log("ignored", output.type);
  }
}
