const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com";
const tools = [{ type: "function", name: "get_weather" }];

const response = await fetch(`${baseUrl}/v1beta/interactions?alt=sse`, {
  method: "POST",
  headers: { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "" },
  body: JSON.stringify({ model: "gemini-3-flash-preview", input: "Zürich or Lima?", tools, stream: true }),
});
(await response.text()).split("\n").forEach((line) => {
  const event = line.startsWith("data: {") ? JSON.parse(line.slice(6)) : null;
  if (event?.event_type !== "content.delta") return;
  if (event.delta.type === "function_call") console.log(event.delta);
});
