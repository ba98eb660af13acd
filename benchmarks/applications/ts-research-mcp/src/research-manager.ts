import type { GoogleGenAI } from '@google/genai';

export interface ResearchStatus {
  id: string;
  status: 'processing' | 'completed' | 'failed';
  outputs?: { text?: string }[];
}

export class ResearchManager {
  constructor(private readonly genai: GoogleGenAI) {}

  /** Starts a background job and returns its id. */
  async start(query: string): Promise<string> {
    // The SDK typings do not include the agent yet
    const interaction = await (this.genai as any).interactions.create({
      input: query,
      agent: 'deep-research-pro-preview-12-2025', // expect: GIA601
      background: true,
    });
    return interaction.id;
  }

  async check(id: string): Promise<ResearchStatus> {
    const interaction = await (this.genai as any).interactions.get(id);
    switch (interaction.status) {
      case 'completed':
        return { id, status: 'completed', outputs: interaction.outputs ?? [] }; // expect: GIA101
      case 'failed':
      case 'cancelled':
        return { id, status: 'failed' };
      default:
        return { id, status: 'processing' };
    }
  }

  async followUp(id: string, question: string): Promise<string> {
    const interaction = await this.genai.interactions.create({
      input: question,
      model: 'gemini-3-pro-preview', // expect: GIA601
      previous_interaction_id: id,
    });
    const outputs = (interaction as { outputs?: Array<{ text?: string }> }).outputs || []; // expect: GIA101
    return outputs.length > 0 ? outputs[outputs.length - 1].text || 'No text' : 'No response';
  }
}
