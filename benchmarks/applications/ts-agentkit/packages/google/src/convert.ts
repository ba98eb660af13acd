import type { Interactions } from "@google/genai";

export type Message =
	| { role: "user" | "assistant"; text: string }
	| { role: "tool"; callId: string; name: string; output: string };

export function toTurns(messages: readonly Message[]): Interactions.Turn[] { // expect: GIA501
	return messages.map((message) => {
		switch (message.role) {
			case "user":
				return { role: "user", content: message.text }; // expect: GIA402
			case "assistant":
				return { role: "model", content: message.text }; // expect: GIA402
			case "tool":
				return {
					role: "user", // expect: GIA402
					content: [{ type: "function_result", call_id: message.callId, name: message.name, result: message.output }],
				};
		}
	});
}
