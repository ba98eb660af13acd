const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com";
const headers = { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "", "Content-Type": "application/json" };

const response = await fetch(`${baseUrl}/v1beta/interactions?alt=sse`, {
  method: "POST",
  headers,
  body: JSON.stringify({ model: "gemini-3-flash-preview", input: "Count to three.", stream: true }),
});
let text = "";
for (const line of (await response.text()).split("\n")) {
  if (!line.startsWith("data: ") || line === "data: [DONE]") continue;
  const event = JSON.parse(line.slice(6));
  if (event.event_type === "content.delta" && event.delta?.text) text += event.delta.text;
  if (event.event_type === "interaction.complete") console.log(event.interaction.status, text);
}
