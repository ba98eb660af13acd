import { readSse } from '../sse.js';

export async function* anthropic({ model, messages }, key) {
  const response = await fetch('https://api.anthropic.com/v1/messages', {
    method: 'POST',
    headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01', 'content-type': 'application/json' },
    body: JSON.stringify({ model, max_tokens: 4096, stream: true, messages: messages.map((m) => ({ role: m.role, content: m.content })) }),
  });
  for await (const event of readSse(response)) {
    if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') yield { content: event.delta.text };
  }
}
