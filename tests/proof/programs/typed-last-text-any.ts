import { GoogleGenAI } from '@google/genai';

export class Summarizer {
    private readonly ai = new GoogleGenAI({});

    async summarize(input: string): Promise<string> {
        const response: any = await this.ai.interactions.create({ model: 'gemini-3-flash-preview', input });
        if (!response.outputs?.length) return 'Nothing to report.';
        return response.outputs[response.outputs.length - 1].text;
    }
}

const summarizer = new Summarizer();
console.log(await summarizer.summarize('The quarter went well.'));
console.log(await summarizer.summarize('Say nothing.'));
