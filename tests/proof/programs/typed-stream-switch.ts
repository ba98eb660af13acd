import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

function onDelta({ delta }: Interactions.ContentDelta): void {
  if (delta.type === "text") process.stdout.write(delta.text);
}

function onComplete(event: Interactions.InteractionCompleteEvent): void {
  console.log(`\n${event.interaction.usage?.total_tokens} tokens`);
}

for (const input of ["Sing a shanty.", "Say nothing."]) {
  for await (const event of await ai.interactions.create({ model, input, stream: true })) {
    switch (event.event_type) {
      case "interaction.start":
        console.log(event.interaction.id);
        break;
      case "content.delta":
        onDelta(event);
        break;
      case "interaction.complete":
        onComplete(event);
        break;
    }
  }
}
