import { GoogleGenAI } from "@google/genai";

export const MODEL = "gemini-3-flash-preview";

let instance: GoogleGenAI | null = null;

export function getGenAI(): GoogleGenAI {
  if (!process.env.GEMINI_API_KEY) throw new Error("GEMINI_API_KEY is not configured");
  return (instance ??= new GoogleGenAI({ apiKey: process.env.GEMINI_API_KEY }));
}

export async function withRetry<T>(fn: () => Promise<T>, attempts = 3): Promise<T> {
  for (let i = 1; ; i++) {
    try {
      return await fn();
    } catch (err: any) {
      if (i >= attempts || ![429, 503].includes(err?.status)) throw err;
      await new Promise((r) => setTimeout(r, 500 * 2 ** i));
    }
  }
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function extractText(interaction: any): string {
  if (!Array.isArray(interaction?.outputs)) return ""; // expect: GIA101
  return interaction.outputs // expect: GIA101
    .filter((o: any) => o.type === "text")
    .map((o: any) => o.text)
    .join("");
}
