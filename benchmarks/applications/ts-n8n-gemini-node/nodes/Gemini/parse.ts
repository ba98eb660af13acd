export interface Block {
	type: string;
	text?: string;
}

export interface InteractionResponse {
	id: string;
	status: string;
	steps?: Array<{ type: string; content?: Block[] }>;
	/** @deprecated removed by Google on 2026-06-08 */
	outputs?: Block[];
}

export function getText(response: InteractionResponse): string {
	const blocks = Array.isArray(response.steps)
		? response.steps.filter((step) => step.type === 'model_output').flatMap((step) => step.content ?? [])
		: (response.outputs ?? []);

	return blocks
		.filter((block) => block.type === 'text')
		.map((block) => block.text)
		.join('');
}
