import { GoogleGenAI, type Interactions } from '@google/genai'

interface UiMessage {
  role: 'user' | 'assistant'
  content: string
}

const toStep = ({ role, content }: UiMessage): Interactions.Step =>
  role === 'user'
    ? { type: 'user_input', content: [{ type: 'text', text: content }] }
    : { type: 'model_output', content: [{ type: 'text', text: content }] }

export async function POST(request: Request) {
  const { history, message }: { history: UiMessage[]; message: string } = await request.json()
  const messages: UiMessage[] = [...history, { role: 'user', content: message }]

  const stream = await new GoogleGenAI({}).interactions.create({
    model: 'gemini-3.5-flash',
    input: messages.map(toStep),
    store: false,
    stream: true,
  })

  const { readable, writable } = new TransformStream()
  const writer = writable.getWriter()
  const emit = (e: object) => writer.write(new TextEncoder().encode(JSON.stringify(e) + '\n'))

  void (async () => {
    for await (const event of stream) {
      if (event.event_type === 'step.delta' && event.delta.type === 'text') {
        await emit({ type: 'content.delta', text: event.delta.text })
      } else if (event.event_type === 'interaction.completed') {
        await emit({ type: 'done', usage: event.interaction.usage })
      }
    }
    await writer.close()
  })()

  return new Response(readable)
}
