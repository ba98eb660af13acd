// Streams a story, written for the legacy schema.
import { GoogleGenAI } from "@google/genai";

const ai = new GoogleGenAI({});
const stream = await ai.interactions.create({ model: "gemini-3-flash-preview", input: "Tell a story.", stream: true });

for await (const event of stream) {
  if (event.event_type === "content.delta" && event.delta.type === "text") {
    process.stdout.write(event.delta.text);
  }
}
