import { AiService } from './ai.service';

const mockCreate = jest.fn();
jest.mock('@google/genai', () => ({
  GoogleGenAI: jest.fn().mockImplementation(() => ({ interactions: { create: mockCreate } })),
}));

describe('AiService', () => {
  const service = new AiService({ getOrThrow: () => 'test' } as any);

  it('drafts', async () => {
    mockCreate.mockResolvedValue({ steps: [], output_text: 'Sorry!' });
    await expect(service.draftReply('broken')).resolves.toBe('Sorry!');
  });

  it('translates', async () => {
    mockCreate.mockResolvedValue({ outputs: [{ type: 'text', text: 'Hallo' }] }); // expect: GIA504
    await expect(service.translate('Hello', 'de')).resolves.toBe('Hallo');
  });
});
