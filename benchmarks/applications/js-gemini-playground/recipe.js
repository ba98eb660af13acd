import { z } from 'zod'
import { client, model } from './client.js'

const Recipe = z.object({ name: z.string(), steps: z.array(z.object({ text: z.string() })) })

const { outputs, usage } = await client.interactions.create({ // expect: GIA101
  model,
  input: 'Jollof rice recipe',
  response_format: z.toJSONSchema(Recipe) // expect: GIA302
})

const recipe = Recipe.parse(JSON.parse(outputs.at(-1).text))
console.log(recipe.name, '- start with:', recipe.steps[0].text)
console.log(usage)
