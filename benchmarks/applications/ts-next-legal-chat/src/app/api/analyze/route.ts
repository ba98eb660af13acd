import { NextResponse } from "next/server";
import { extractText, getGenAI, MODEL, withRetry } from "@/lib/gemini";

const RISK_SCHEMA = {
  type: "object",
  properties: { score: { type: "number" }, risks: { type: "array", items: { type: "string" } } },
  required: ["score", "risks"],
} as const;

export async function POST(req: Request) {
  const { pdf } = await req.json();
  try {
    const interaction = await withRetry(() =>
      getGenAI().interactions.create({
        model: MODEL,
        input: [
          { type: "document", data: pdf, mime_type: "application/pdf" },
          { type: "text", text: "List the risky clauses." },
        ],
        response_format: RISK_SCHEMA,
        response_mime_type: "application/json", // expect: GIA301
      }),
    );
    return NextResponse.json(JSON.parse(extractText(interaction) || "{}"));
  } catch (error) {
    console.error("[analyze]", error);
    return NextResponse.json({ error: "Analysis failed" }, { status: 500 });
  }
}
