import { client, model } from './client.js'

const weatherTool = {
  type: 'function',
  name: 'get_weather',
  description: 'Gets the weather for a given location.',
  parameters: { type: 'object', properties: { location: { type: 'string' } }, required: ['location'] }
}

let interaction = await client.interactions.create({ model, input: 'What is the weather in Lagos?', tools: [weatherTool] })

for (const output of interaction.outputs) { // expect: GIA101
  if (output.type === 'function_call') {
    console.log(`Tool Call: ${output.name}(${JSON.stringify(output.arguments)})`)
    const result = `The weather in ${output.arguments.location} is sunny.`

    interaction = await client.interactions.create({
      model,
      previous_interaction_id: interaction.id,
      input: [{ type: 'function_result', name: output.name, call_id: output.id, result }]
    })
    console.log(`Response: ${interaction.outputs[interaction.outputs.length - 1].text}`) // expect: GIA101, GIA101
  }
}
