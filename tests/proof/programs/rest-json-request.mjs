const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com";
const headers = { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "", "Content-Type": "application/json" };

const response = await fetch(`${baseUrl}/v1beta/interactions`, {
  method: "POST",
  headers,
  body: JSON.stringify({
    model: "gemini-3-flash-preview",
    input: [{ role: "user", content: "Read this receipt." }],
    response_format: { type: "object", properties: { summary: { type: "string" } } },
    response_mime_type: "application/json",
  }),
});
const body = await response.json();
console.dir(JSON.parse(body.outputs.find((output) => output.type === "text").text), { depth: null });
