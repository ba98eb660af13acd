#!/usr/bin/env node
import readline from 'node:readline/promises'
import { GoogleGenAI } from '@google/genai'
import { simpleGit } from 'simple-git'

const ai = new GoogleGenAI({})
const git = simpleGit()
const model = 'gemini-3-flash-preview'

const tools = [{
  type: 'function',
  name: 'log',
  description: 'recent commits that touch a file',
  parameters: { type: 'object', properties: { file: { type: 'string' } }, required: ['file'] },
}]

async function commitMessage () {
  const diff = await git.diff(['--cached'])
  const res = await ai.interactions.create({ model, input: `conventional commit message for:\n${diff}` })
  console.log(res.steps.at(-1).content[0].text) // expect: GIA102
}

async function chat () {
  const rl = readline.createInterface({ input: process.stdin, output: process.stdout })
  const history = []
  for (;;) {
    history.push({ type: 'user_input', content: await rl.question('> ') }) // expect: GIA404
    const res = await ai.interactions.create({ model, input: history, store: false })
    history.push(res.steps) // expect: GIA404
    for (const step of res.steps) {
      for (const c of step.content) if (c.type === 'text') console.log(c.text) // expect: GIA104
    }
  }
}

async function why (input, previous) {
  const stream = await ai.interactions.create({ model, input, tools, previous_interaction_id: previous, stream: true })
  const results = []
  let id
  for await (const ev of stream) {
    if (ev.event_type === 'interaction.created') id = ev.interaction.id
    if (ev.event_type === 'step.start' && ev.step.type === 'function_call') {
      const log = await git.log({ file: ev.step.arguments.file, maxCount: 10 }) // expect: GIA206
      results.push({ type: 'function_result', call_id: ev.step.id, name: ev.step.name, result: JSON.stringify(log.all) })
    }
    if (ev.event_type === 'step.delta' && ev.delta.type === 'text') process.stdout.write(ev.delta.text)
  }
  if (results.length) await why(results, id)
}

const [cmd, ...rest] = process.argv.slice(2)
if (cmd === 'chat') await chat()
else if (cmd === 'why') await why(rest.join(' '))
else await commitMessage()
