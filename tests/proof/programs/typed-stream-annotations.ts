import { GoogleGenAI, type Interactions } from "@google/genai";

const ai = new GoogleGenAI({});
const model = "gemini-3-flash-preview";

function links(delta: Interactions.ContentDelta.TextAnnotation): (string | undefined)[] {
  return (delta.annotations ?? []).map((note) => (note.type === "url_citation" ? note.url : undefined));
}

const stream = await ai.interactions.create({
  model,
  input: "Find tide tables.",
  tools: [{ type: "google_search" }],
  stream: true,
});
for await (const event of stream) {
  if (event.event_type === "content.start" && event.content.type === "google_search_call") {
    console.log("searching");
  } else if (event.event_type === "content.delta" && event.delta.type === "text_annotation") {
    console.log(links(event.delta));
  }
}
