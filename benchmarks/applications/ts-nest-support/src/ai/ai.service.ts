import { GoogleGenAI } from '@google/genai';
import { Injectable, Logger } from '@nestjs/common';
import { ConfigService } from '@nestjs/config';

const TRIAGE_SCHEMA = {
  type: 'object',
  properties: { priority: { type: 'string', enum: ['low', 'high'] } },
};

@Injectable()
export class AiService {
  private readonly logger = new Logger(AiService.name);
  private readonly ai: GoogleGenAI;
  private readonly model = 'gemini-3.5-flash';

  constructor(config: ConfigService) {
    this.ai = new GoogleGenAI({ apiKey: config.getOrThrow('GEMINI_API_KEY') });
  }

  async draftReply(ticket: string): Promise<string> {
    const interaction = await this.ai.interactions.create({ model: this.model, input: `Draft a reply:\n${ticket}` });
    return interaction.output_text ?? '';
  }

  async triage(ticket: string): Promise<{ priority: string }> {
    const interaction = await this.ai.interactions.create({
      model: this.model,
      input: ticket,
      response_format: TRIAGE_SCHEMA, // expect: GIA302
    });
    // v2: `outputs` was renamed to `steps`
    const block = (interaction.steps as any[]).find((s) => s.type === 'text'); // expect: GIA103
    if (!block) {
      this.logger.warn(`No triage for ${interaction.id}, defaulting to low`);
      return { priority: 'low' };
    }
    return JSON.parse(block.text); // expect: GIA103
  }

  async translate(text: string, lang: string): Promise<string> {
    const result: any = await this.ai.interactions.create({ model: this.model, input: `Translate to ${lang}: ${text}` });
    return result?.outputs?.at(-1)?.text ?? text; // expect: GIA101
  }
}
