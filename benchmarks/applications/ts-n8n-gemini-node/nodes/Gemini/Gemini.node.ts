import type { IDataObject, IExecuteFunctions, INodeExecutionData, INodeType, INodeTypeDescription } from 'n8n-workflow';
import { getText, type InteractionResponse } from './parse';

export class Gemini implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Gemini Interactions',
		name: 'geminiInteractions',
		description: 'Call the Gemini Interactions API',
		group: ['transform'],
		version: 1,
		defaults: { name: 'Gemini' },
		inputs: ['main'],
		outputs: ['main'],
		properties: [
			{ displayName: 'Prompt', name: 'prompt', type: 'string', default: '' },
			{ displayName: 'Schema', name: 'schema', type: 'json', default: '' },
		],
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const returnData: INodeExecutionData[] = [];
		for (let i = 0; i < this.getInputData().length; i++) {
			const body: IDataObject = { model: 'gemini-3.5-flash', input: this.getNodeParameter('prompt', i) as string };
			const schema = this.getNodeParameter('schema', i) as string;
			if (schema) body.response_format = { type: 'text', mime_type: 'application/json', schema: JSON.parse(schema) };

			const response = (await this.helpers.httpRequestWithAuthentication.call(this, 'googlePalmApi', {
				method: 'POST',
				url: 'https://generativelanguage.googleapis.com/v1beta/interactions',
				headers: { 'Api-Revision': '2026-05-20' },
				body,
				json: true,
			})) as InteractionResponse;

			returnData.push({ json: { id: response.id, output_text: getText(response) }, pairedItem: i });
		}
		return [returnData];
	}
}
