const GEMINI_BASE = "https://generativelanguage.googleapis.com/v1beta";

export interface GeminiInteraction {
  id: string;
  status: string;
  outputs?: Array<{ type: string; text?: string }>;
  usage?: { total_tokens?: number; total_reasoning_tokens?: number };
}

async function geminiFetch<T>(path: string, init: RequestInit = {}): Promise<T> {
  const res = await fetch(`${GEMINI_BASE}${path}`, {
    ...init,
    headers: { "Content-Type": "application/json", "x-goog-api-key": Deno.env.get("GEMINI_API_KEY")! },
  });
  if (!res.ok) throw new Error(`Gemini ${res.status}: ${await res.text()}`);
  return (await res.json()) as T;
}

export const createInteraction = (body: Record<string, unknown>) =>
  geminiFetch<GeminiInteraction>("/interactions", { method: "POST", body: JSON.stringify(body) });

export const getInteraction = (id: string) => geminiFetch<GeminiInteraction>(`/interactions/${encodeURIComponent(id)}`);
