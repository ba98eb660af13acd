import type { GoogleGenAI } from '@google/genai';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { ResearchManager } from './research-manager.js';

const mockCreate = vi.fn();
const mockGet = vi.fn();
const genai = { interactions: { create: mockCreate, get: mockGet } } as unknown as GoogleGenAI;

describe('ResearchManager', () => {
  beforeEach(() => vi.resetAllMocks());

  it('returns the report', async () => {
    mockGet.mockResolvedValue({
      status: 'completed',
      outputs: [{ type: 'text', text: 'Report' }], // expect: GIA504
    });
    const result = await new ResearchManager(genai).check('r1');
    expect(result).toEqual({ id: 'r1', status: 'completed', outputs: [{ type: 'text', text: 'Report' }] });
  });

  it('copes with an empty follow-up', async () => {
    mockCreate.mockResolvedValueOnce({ id: 'r2', outputs: [] }); // expect: GIA504
    expect(await new ResearchManager(genai).followUp('r1', 'and?')).toBe('No response');
  });
});
