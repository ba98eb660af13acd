import { GoogleGenAI } from "@google/genai"

const ai = new GoogleGenAI({})

const reply: any = await ai.interactions.create({ model: "gemini-3-flash-preview", input: "Name a river." })
console.log("The words:")
reply.outputs.at(-1).text.split(" ").forEach((word: string) => console.log(word))
