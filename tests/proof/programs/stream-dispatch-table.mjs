import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

const handlers = {
  "interaction.start": (event) => console.log("opened", event.interaction.id),
  "content.delta": (event) => process.stdout.write(event.delta.type === "text" ? event.delta.text : "[picture]"),
  "interaction.complete": (event) => console.log("\nclosed", event.interaction.status),
};

const stream = await ai.interactions.create({ model: "gemini-3-pro-image", input: "Draw a map.", stream: true });
for await (const event of stream) {
  handlers[event.event_type]?.(event);
}
