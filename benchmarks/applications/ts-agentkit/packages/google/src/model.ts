import { GoogleGenAI, type Interactions } from "@google/genai";
import { type Message, toTurns } from "./convert.js";

export type AgentEvent =
	| { type: "thinking" }
	| { type: "text.delta"; text: string }
	| { type: "citation"; annotations: unknown[] }
	| { type: "tool.call"; id: string; name: string; args: unknown }
	| { type: "finish"; tokens: number };

export class GoogleModel {
	readonly #client: GoogleGenAI;

	constructor(
		readonly modelId: string,
		client?: GoogleGenAI,
	) {
		this.#client = client ?? new GoogleGenAI({});
	}

	async *stream(messages: Message[], tools: Interactions.Tool[], signal?: AbortSignal): AsyncGenerator<AgentEvent> {
		const events = await this.#client.interactions.create(
			{ model: this.modelId, input: toTurns(messages), tools, store: false, stream: true },
			{ signal },
		);

		for await (const event of events) {
			switch (event.event_type) {
				case "content.start": // expect: GIA201
					if (event.content?.type === "thought") yield { type: "thinking" }; // expect: GIA203
					break;
				case "content.delta": // expect: GIA201
					yield* mapDelta(event);
					break;
				case "interaction.complete": // expect: GIA201
					yield { type: "finish", tokens: event.interaction?.usage?.total_tokens ?? 0 };
					break;
				case "error":
					throw new Error(event.error?.message ?? "Unknown stream error");
			}
		}
	}
}

function* mapDelta({ delta }: Interactions.ContentDelta): Generator<AgentEvent> { // expect: GIA501
	if (delta?.type === "text") {
		yield { type: "text.delta", text: delta.text ?? "" };
	} else if (delta?.type === "text_annotation") { // expect: GIA204
		yield { type: "citation", annotations: delta.annotations ?? [] };
	} else if (delta?.type === "function_call") { // expect: GIA204
		yield { type: "tool.call", id: delta.id, name: delta.name, args: delta.arguments };
	}
}
