import { client, model } from './client.js'

const stream = await client.interactions.create({ model, input: process.argv[2], stream: true })

for await (const chunk of stream) {
  if (chunk.event_type === 'content.delta') { // expect: GIA201
    if (chunk.delta.type === 'text' && 'text' in chunk.delta) {
      process.stdout.write(chunk.delta.text)
    }
  } else if (chunk.event_type === 'interaction.complete') { // expect: GIA201
    console.log('\n\n--- Stream Finished ---')
  }
}
