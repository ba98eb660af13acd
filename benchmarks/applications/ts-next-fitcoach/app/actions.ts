'use server'

import { GoogleGenAI } from '@google/genai'
import { z } from 'zod'

const Workout = z.object({ title: z.string(), steps: z.array(z.object({ text: z.string(), seconds: z.number() })) })
const ai = new GoogleGenAI({})

const jsonFormat = (schema: z.ZodType) => ({
  type: 'text' as const,
  mime_type: 'application/json' as const,
  schema: z.toJSONSchema(schema),
})

export async function planWorkout(goal: string) {
  const interaction = await ai.interactions.create({
    model: 'gemini-3.5-flash',
    input: `A 20 minute workout for: ${goal}`,
    response_format: jsonFormat(Workout),
  })
  const workout = Workout.parse(JSON.parse(interaction.output_text ?? '{}'))
  return { ...workout, warmup: workout.steps[0].text }
}
