import { EventSourceParserStream } from 'eventsource-parser/stream';

export async function* readSse(response) {
  const messages = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of messages) {
    if (data === '[DONE]') return;
    yield JSON.parse(data);
  }
}
