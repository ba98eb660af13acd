const baseUrl = process.env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com";
const headers = { "x-goog-api-key": process.env.GEMINI_API_KEY ?? "", "Content-Type": "application/json" };

async function call(path: string, init: RequestInit = {}): Promise<any> {
  const response = await fetch(`${baseUrl}/v1beta/interactions${path}`, { ...init, headers });
  return response.json();
}

const body = JSON.stringify({ agent: "deep-research-preview-04-2026", input: "Survey kelp.", background: true });
let job = await call("", { method: "POST", body });
while (job.status === "in_progress") {
  job = await call(`/${job.id}`);
  const texts: string[] = (job.outputs || []).map((output: { text?: string }) => output.text ?? "");
  console.log(job.status, texts);
}
