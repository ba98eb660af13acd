import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { anthropic } from './upstreams/anthropic.js';
import { gemini } from './upstreams/gemini.js';

export default new Hono().post('/v1/chat/completions', async (c) => {
  const request = await c.req.json();
  const key = c.req.header('authorization')?.replace('Bearer ', '');
  const upstream = request.model.startsWith('gemini') ? gemini : anthropic;
  return streamSSE(c, async (sse) => {
    for await (const delta of upstream(request, key)) {
      await sse.writeSSE({ data: JSON.stringify({ object: 'chat.completion.chunk', choices: [{ index: 0, delta }] }) });
    }
    await sse.writeSSE({ data: '[DONE]' });
  });
});
