import { readSse } from '../sse.js';

const STEP_TYPE = { user: 'user_input', assistant: 'model_output' };

export async function* gemini({ model, messages, tools = [] }, key) {
  const response = await fetch('https://generativelanguage.googleapis.com/v1/interactions?alt=sse', {
    method: 'POST',
    headers: { 'x-goog-api-key': key, 'content-type': 'application/json' },
    body: JSON.stringify({
      model,
      stream: true,
      system_instruction: messages.find((m) => m.role === 'system')?.content,
      input: messages
        .filter((m) => m.role in STEP_TYPE)
        .map((m) => ({ type: STEP_TYPE[m.role], content: [{ type: 'text', text: m.content }] })),
      tools: tools.map((t) => ({ type: 'function', ...t.function })),
    }),
  });
  if (!response.ok) throw new Error(`upstream ${response.status}`);

  for await (const event of readSse(response)) {
    switch (event.event_type ?? event.type) {
      case 'step.start':
      case 'content.start': {
        const step = event.step ?? event.content;
        if (step?.type === 'function_call') {
          yield { tool_calls: [{ index: event.index, id: step.id, function: { name: step.name, arguments: '' } }] };
        }
        break;
      }
      case 'step.delta':
      case 'content.delta': {
        const { delta } = event;
        if (delta.type === 'text') {
          yield { role: 'assistant', content: delta.text };
        } else if (delta.type === 'arguments_delta') {
          yield { tool_calls: [{ index: event.index, function: { arguments: delta.arguments } }] };
        } else if (delta.type === 'function_call') {
          // legacy revision: the whole call in one delta
          yield { tool_calls: [{ index: event.index, id: delta.id, function: { name: delta.name, arguments: JSON.stringify(delta.arguments) } }] };
        }
        break;
      }
      case 'interaction.completed':
      case 'interaction.complete':
        return;
      case 'error':
        throw new Error(event.error?.message);
    }
  }
}
