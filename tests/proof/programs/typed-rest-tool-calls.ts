interface StreamEvent {
  event_type: string
  delta?: { type: string; name?: string; arguments?: Record<string, unknown> }
}

const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com"
const tools = [{ type: "function", name: "get_weather" }]
const response = await fetch(`${baseUrl}/v1beta/interactions?alt=sse`, {
  method: "POST",
  headers: { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "" },
  body: JSON.stringify({ model: "gemini-3-flash-preview", input: "Paris, Zürich or Lima?", tools, stream: true }),
})
const decoder = new TextDecoder()
let buffer = ""
for await (const chunk of response.body!) {
  const lines = (buffer + decoder.decode(chunk, { stream: true })).split("\n")
  buffer = lines.pop() ?? ""
  for (const line of lines) {
    if (!line.startsWith("data: {")) continue
    const event: StreamEvent = JSON.parse(line.slice(6))
    if (event.event_type === "interaction.complete") break
    if (event.event_type !== "content.delta") continue
    if (event.delta?.type === "function_call") console.log(event.delta.name, event.delta.arguments)
  }
}
export {}
