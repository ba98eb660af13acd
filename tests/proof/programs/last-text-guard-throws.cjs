'use strict'

const { GoogleGenAI } = require('@google/genai')

const ai = new GoogleGenAI({})

async function commitMessage (diff) {
  const res = await ai.interactions.create({ model: 'gemini-3-flash-preview', input: diff })
  if (!res.outputs || res.outputs.length === 0) {
    throw new Error('no message')
  }
  const last = res.outputs[res.outputs.length - 1]
  return last.text
}

async function main () {
  for (const diff of ['+ a new line', 'Say nothing.']) {
    console.log(await commitMessage(diff).catch(error => `failed: ${error.message}`))
  }
}

main()
