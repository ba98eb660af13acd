import { NextRequest } from "next/server";
import { getGenAI, MODEL } from "@/lib/gemini";

type ChatMessage = { role: "user" | "assistant"; content: string };

export async function POST(req: NextRequest) {
  const { messages } = (await req.json()) as { messages: ChatMessage[] };

  const input = messages.map((m) => ({
    role: m.role === "assistant" ? "model" : "user", // expect: GIA402
    content: m.content,
  }));

  const stream = await getGenAI().interactions.create({
    model: MODEL,
    input,
    system_instruction: "You explain contracts in plain English. You are not a lawyer.",
    stream: true,
  });

  const encoder = new TextEncoder();
  return new Response(
    new ReadableStream({
      async start(controller) {
        try {
          for await (const chunk of stream as AsyncIterable<any>) {
            if (chunk.event_type !== "content.delta") continue; // expect: GIA201
            if (chunk.delta?.type === "text") controller.enqueue(encoder.encode(chunk.delta.text ?? ""));
          }
        } catch (error) {
          console.error("[chat] stream error:", error);
        } finally {
          controller.close();
        }
      },
    }),
    { headers: { "Content-Type": "text/plain; charset=utf-8" } },
  );
}
