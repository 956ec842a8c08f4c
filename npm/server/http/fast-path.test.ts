// A plain call or list is answered without the SDK. It must get what the SDK would have given.
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod/v4';
import { defineTool } from '../define-tool/index.js';
import { createHandler } from './index.js';

const VERSION = 'io.modelcontextprotocol/protocolVersion';
const CLIENT = 'io.modelcontextprotocol/clientInfo';
const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';

const tools = [
  defineTool({
    name: 'Echo',
    description: 'Echoes',
    inputSchema: { text: z.string().optional() },
    handler: (args) => args,
  }),
  defineTool({ name: 'Say', description: 'Gives text', handler: () => 'said' }),
  defineTool({ name: 'Wipe', description: 'Is denied', mutates: true, handler: () => 'wiped' }),
];

type Message = { method: string; params?: Record<string, unknown>; id?: unknown; jsonrpc?: string; result?: object };

const call = (params: Record<string, unknown>): Message => ({ method: 'tools/call', params });
const echo = call({ name: 'Echo', arguments: { text: 'a "b" \u2028 я' } });

const MESSAGES: Message[] = [
  echo,
  { ...echo, id: 'a"b' },
  { ...echo, id: 1.5 },
  { ...echo, id: null },
  { ...echo, jsonrpc: '1.0' },
  { ...echo, result: {} },
  { method: 'tools/list' },
  { method: 'tools/list', params: { cursor: 'Say' } },
  { method: 'tools/list', params: { cursor: 'MadeUp' } },
  call({ name: 'Echo' }),
  call({ name: 'Echo', _meta: { progressToken: 1 } }),
  call({ name: 'Echo', _meta: { progressToken: {} } }),
  call({ name: 'Echo', arguments: { wrong: 1 } }),
  call({ name: 'Echo', arguments: [] }),
  call({ name: 'Echo', arguments: null }),
  call({ name: 'Echo', _meta: { [VERSION]: '2030-01-01' } }),
  call({ name: 'Echo', _meta: { [CLIENT]: { name: 'No version' } } }),
  call({ name: 'Echo', _meta: { [CAPABILITIES]: undefined } }),
  call({ name: 'Echo', _meta: { [CAPABILITIES]: { elicitation: true } } }),
  call({ name: 'Echo', _meta: { 'io.modelcontextprotocol/logLevel': 'loud' } }),
  call({ name: 'Say' }),
  call({ name: 'Wipe' }),
  call({ name: 'MadeUp' }),
  call({ name: 7 }),
];

const HEADERS = [
  {},
  { accept: 'application/json' },
  { 'mcp-protocol-version': '2030-01-01' },
  { 'mcp-protocol-version': '2025-06-18' },
  { 'mcp-protocol-version': '2025-03-26' },
  { 'mcp-protocol-version': '2026-07-28' },
  { 'mcp-method': 'ping' },
  { 'mcp-name': 'Other' },
];

test.each(['2025-11-25', '2026-07-28'])('on %s, both ways answer alike', async (revision) => {
  const stderr = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => stderr.mockRestore());
  const about = { title: 'Echoes', description: 'Says it back', icons: [{ src: 'https://echo.example/icon.png' }] };
  const toolSets = { some: ['Echo', 'Wipe'] };
  const handler = createHandler({ tools, endpoint: 'http://127.0.0.1/graphql', pageSize: 1, toolSets, ...about });
  const envelope = revision === '2026-07-28' && {
    [VERSION]: revision,
    [CLIENT]: { name: 'tests', version: '1' },
    [CAPABILITIES]: { elicitation: {} },
  };

  async function send({ params = {}, ...message }: Message, given: object, more: object, path = '/mcp') {
    const _meta = envelope || '_meta' in params ? { ...envelope, ...Object(params._meta) } : undefined;
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': revision,
      'mcp-method': message.method,
      ...(typeof params.name === 'string' && { 'mcp-name': params.name }),
      ...given,
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, ...message, params: { ...params, _meta, ...more } });
    const response = await handler(new Request(`http://localhost${path}`, { method: 'POST', headers, body }));
    const text = await response.text();
    const type = response.headers.get('content-type');
    return { status: response.status, message: JSON.parse(/^data: ([^\n]+)/m.exec(text)?.[1] ?? text), type };
  }

  // A parameter that the fast path does not know sends a request to the SDK, which ignores it.
  const [fast, bySdk] = [{}, { unknown: 1 }];
  for (const headers of HEADERS) {
    for (const message of MESSAGES) {
      const { type: _, ...expected } = await send(message, headers, bySdk);
      const { type: __, ...given } = await send(message, headers, fast);
      expect(given, JSON.stringify([message, headers])).toEqual(expected);
    }
  }
  for (const message of [echo, call({ name: 'Say' }), { method: 'tools/list' }]) {
    const { message: expected } = await send(message, {}, bySdk, '/mcp/some');
    expect((await send(message, {}, fast, '/mcp/some')).message).toEqual(expected);
  }
  if (revision === '2025-11-25') {
    expect((await send(echo, {}, fast)).type).toBe('application/json');
    expect((await send(echo, {}, bySdk)).type).toBe('text/event-stream');
  }
});
