import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const calls: Interactions.ContentDelta.FunctionCall[] = [];

function finished(event: Interactions.InteractionSSEEvent): void {
  if (event.event_type === "interaction.complete") console.log(event.interaction.status);
}

const stream = await ai.interactions.create({
  model: "gemini-3-flash-preview",
  input: "Paris, Zürich or Lima?",
  tools: [{ type: "function", name: "get_weather" }],
  stream: true,
});
for await (const event of stream) {
  finished(event);
  switch (event.event_type) {
    case "content.start": {
      const item = (event as { content?: { type?: string } }).content;
      if (item?.type === "function_call") console.log("calling");
      break;
    }
    case "content.delta": {
      const delta = event.delta;
      switch (delta.type) {
        case "text":
          console.log(delta.text);
          break;
        case "function_call":
          console.log(delta.arguments.city);
          calls.push(delta);
          break;
      }
    }
  }
}
console.log(calls.map((call) => `${call.id} ${call.name}`));
