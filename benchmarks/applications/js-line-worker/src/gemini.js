const ENDPOINT = "https://generativelanguage.googleapis.com/v1beta/interactions";
// 先固定在舊版，等全部改完再拿掉
const API_REVISION = "2026-05-07";

async function callGemini(env, body) {
  const resp = await fetch(ENDPOINT, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "x-goog-api-key": env.GEMINI_API_KEY,
      "Api-Revision": API_REVISION, // expect: GIA304
    },
    body: JSON.stringify({ model: env.MODEL ?? "gemini-3-flash-preview", ...body }),
  });
  if (!resp.ok) throw new Error(`Gemini HTTP ${resp.status}`);
  return resp.json();
}

export async function chat(env, history, text) {
  const input = [
    ...history.map((h) => ({ role: h.fromBot ? "model" : "user", content: h.text })), // expect: GIA402
    { type: "user_input", content: [{ type: "text", text }] },
  ];
  const json = await callGemini(env, {
    input, // expect: GIA403
    store: false,
  });
  const step = json.steps?.findLast((s) => s.type === "model_output");
  return step?.content?.text ?? "抱歉，我沒聽懂"; // expect: GIA103
}

export async function translateMenu(env, base64) {
  const json = await callGemini(env, {
    input: [
      { type: "image", data: base64, mime_type: "image/jpeg" },
      { type: "text", text: "把這份菜單翻成繁體中文" },
    ],
  });
  return json.output_text || "看不清楚，請再拍一次"; // expect: GIA106
}
