import { GoogleAuth } from "google-auth-library";

const auth = new GoogleAuth({ scopes: "https://www.googleapis.com/auth/cloud-platform" });

// Lyria 3 on Vertex is REST only
export async function compose(prompt: string): Promise<Buffer> {
  const project = await auth.getProjectId();
  const res = await fetch(`https://aiplatform.googleapis.com/v1beta1/projects/${project}/locations/global/interactions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${await auth.getAccessToken()}`, "Content-Type": "application/json" },
    body: JSON.stringify({ model: "lyria-3-clip-preview", input: [{ type: "text", text: prompt }] }),
  });
  if (!res.ok) throw new Error(await res.text());
  const json: any = await res.json();
  const audio = json.outputs?.find((o: any) => o.type === "audio");
  if (!audio) throw new Error("Lyria returned no audio");
  return Buffer.from(audio.data, "base64");
}
