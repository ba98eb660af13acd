const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com";
const headers = { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "", "Content-Type": "application/json" };

async function post(input) {
  const response = await fetch(`${baseUrl}/v1beta/interactions`, {
    method: "POST",
    headers,
    body: JSON.stringify({ model: "gemini-3-flash-preview", input }),
  });
  return response.json();
}

for (const input of ["Rhyme with orange.", "Say nothing."]) {
  const data = await post(input);
  console.log(data.outputs?.at(-1)?.text ?? "no rhyme");
}
