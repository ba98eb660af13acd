import { GEMINI_API_KEY } from '$env/static/private';
import { GoogleGenAI } from '@google/genai';
import type { RequestHandler } from './$types';

const ai = new GoogleGenAI({ apiKey: GEMINI_API_KEY });

export const GET: RequestHandler = async ({ url }) => {
	const stream = await ai.interactions.create({
		model: 'gemini-3.5-flash',
		input: `A bedtime story about ${url.searchParams.get('hero')}`,
		stream: true
	});

	const body = new ReadableStream({
		async start(controller) {
			const send = (data: object) => controller.enqueue(`data: ${JSON.stringify(data)}\n\n`);

			for await (const raw of stream) {
				const event = raw as any;
				// May 2026 schema: event_type -> type, completion and errors come as status updates
				if (event.type === 'step.delta' && event.delta?.type === 'text') { // expect: GIA202
					send({ type: 'text', text: event.delta.text });
				} else if (event.type === 'interaction.status_update') { // expect: GIA202
					if (event.status === 'error') send({ type: 'oops' }); // expect: GIA202
				} else if (event.type === 'interaction.completed') { // expect: GIA202
					send({ type: 'end', full: event.interaction?.output_text }); // expect: GIA106
				}
			}
			controller.close();
		}
	});

	return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
};
