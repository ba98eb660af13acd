import { writeFile } from "node:fs/promises";
import { GoogleGenAI } from "@google/genai";
import { compose } from "./lyria.js";

const ai = new GoogleGenAI({});
const brand = process.argv[2] ?? "Mario's Pizza";

const slogan = await ai.interactions.create({ model: "gemini-3.5-flash", input: `One radio slogan for ${brand}` });
const line = slogan.output_text ?? (slogan as any).outputs?.at(-1)?.text ?? brand;

const speech = await ai.interactions.create({
  model: "gemini-3.1-flash-tts-preview", // expect: GIA601
  input: `Say cheerfully: ${line}`,
  response_modalities: ["audio"],
  generation_config: { speech_config: [{ voice: "Kore" }] },
});
if (!speech.output_audio?.data) throw new Error(`TTS ended as ${speech.status}`);

const job = { outputs: { voice: "voice.pcm", music: "music.mp3" } };
await writeFile(job.outputs.voice, Buffer.from(speech.output_audio.data, "base64"));
await writeFile(job.outputs.music, await compose(`Upbeat jingle for ${brand}`));
console.log("wrote", job.outputs);
