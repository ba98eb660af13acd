import { Buffer } from "node:buffer";
import { chat, translateMenu } from "./gemini.js";

export default {
  async fetch(request, env) {
    const { events } = await request.json();
    const auth = { Authorization: `Bearer ${env.LINE_TOKEN}` };
    for (const event of events) {
      if (event.type !== "message") continue;
      let text;
      if (event.message.type === "image") {
        const img = await fetch(`https://api-data.line.me/v2/bot/message/${event.message.id}/content`, { headers: auth });
        text = await translateMenu(env, Buffer.from(await img.arrayBuffer()).toString("base64"));
      } else {
        const history = (await env.KV.get(event.source.userId, "json")) ?? [];
        text = await chat(env, history, event.message.text);
        history.push({ text: event.message.text }, { text, fromBot: true });
        await env.KV.put(event.source.userId, JSON.stringify(history.slice(-10)));
      }
      await fetch("https://api.line.me/v2/bot/message/reply", {
        method: "POST",
        headers: { ...auth, "content-type": "application/json" },
        body: JSON.stringify({ replyToken: event.replyToken, messages: [{ type: "text", text }] }),
      });
    }
    return new Response("OK");
  },
};
