#!/usr/bin/env node
import { GoogleGenAI } from '@google/genai';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { ResearchManager } from './research-manager.js';

const manager = new ResearchManager(new GoogleGenAI({ apiKey: process.env.GEMINI_API_KEY }));
const server = new McpServer({ name: 'deep-research', version: '0.6.1' });
const reply = (text: string) => ({ content: [{ type: 'text' as const, text }] });

server.tool('research_start', { query: z.string() }, async ({ query }) => reply(await manager.start(query)));

server.tool('research_check', { id: z.string() }, async ({ id }) => {
  const result = await manager.check(id);
  if (result.status !== 'completed') return reply(`Status: ${result.status}`);
  return reply(result.outputs?.map((o) => o.text ?? '').join('\n') || 'Empty report');
});

server.tool('research_followup', { id: z.string(), question: z.string() }, async ({ id, question }) =>
  reply(await manager.followUp(id, question)),
);

await server.connect(new StdioServerTransport());
