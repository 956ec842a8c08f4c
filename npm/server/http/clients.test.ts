// What real clients send, where MCP asks for something stricter.
import { describe, expect, test } from 'vitest';
import * as z from 'zod/v4';
import { defineTool } from '../define-tool/index.js';
import type { HandlerOptions } from '../options.js';
import { createHandler } from './index.js';

const [JSON_TYPE, STREAM_TYPE] = ['application/json', 'text/event-stream'];
const [LEGACY, MODERN] = ['2025-11-25', '2026-07-28'];
const inputSchema = { text: z.string().nullish() };
const options: HandlerOptions = {
  tools: [
    defineTool({ name: 'Echo', description: 'Echoes', inputSchema, handler: (args) => args }),
    defineTool({ name: 'Wipe', description: 'Wipes', mutates: true, handler: () => 'wiped' }),
  ],
  endpoint: 'http://127.0.0.1/graphql',
  mutations: 'allow',
  confirm: true,
  audit() {},
  register(server) {
    server.registerPrompt('slow', {}, async ({ mcpReq }) => {
      await mcpReq.notify({ method: 'notifications/progress', params: { progressToken: 1, progress: 1 } });
      return { messages: [] };
    });
  },
};
const handler = createHandler(options);

function post(body: unknown, headers: object, path = '/mcp', to = handler): Promise<Response> {
  const init = { method: 'POST', headers: { 'content-type': JSON_TYPE, ...headers }, body: JSON.stringify(body) };
  return to(new Request(`http://localhost${path}`, init));
}

function send(revision: string, method: string, given: Record<string, unknown> | null, headers = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientCapabilities': { sampling: null },
  };
  const params = revision === MODERN ? { ...given, _meta } : given;
  const named = { 'mcp-method': method, ...(given?.name ? { 'mcp-name': given.name } : {}) };
  return post({ jsonrpc: '2.0', id: 1, method, params }, { 'mcp-protocol-version': revision, ...named, ...headers });
}

describe.each([LEGACY, MODERN])('on %s', (revision) => {
  test.each([
    [JSON_TYPE, JSON_TYPE],
    ['Application/JSON; charset=utf-8', JSON_TYPE],
    ['application/*', JSON_TYPE],
    ['*/*', JSON_TYPE],
    ['', JSON_TYPE],
    ['text/html, */*;q=0.8', JSON_TYPE],
    [`${JSON_TYPE}, ${STREAM_TYPE};q=0`, JSON_TYPE],
    [STREAM_TYPE, STREAM_TYPE],
    ['text/*', STREAM_TYPE],
    [`*/*, ${JSON_TYPE}; q=0.0`, STREAM_TYPE],
  ])('Accept: %s gets %s, with and without the SDK', async (accept, type) => {
    const requests = {
      'tools/call': { name: 'Echo' },
      'tools/list': {},
      'prompts/list': {},
      'prompts/get': { name: 'slow' },
    };
    for (const [method, params] of Object.entries(requests)) {
      const response = await send(revision, method, params, { accept });
      expect([response.status, response.headers.get('content-type')], method).toEqual([200, type]);
      const text = await response.text();
      const message = type === JSON_TYPE ? text : /data: (.*)\n\n$/.exec(text)?.[1];
      expect(JSON.parse(String(message)), method).toMatchObject({ id: 1, result: {} });
    }
  });

  test.each(['text/html', '*/*;q=0', 'application/json-seq'])('Accept: %s gets 406', async (accept) => {
    expect((await send(revision, 'tools/list', {}, { accept })).status).toBe(406);
  });

  test("null is absent, except inside a tool's arguments", async () => {
    const resultOf = async (method: string, params: Record<string, unknown> | null) =>
      ((await (await send(revision, method, params)).json()) as { result?: Record<string, unknown> }).result;
    for (const params of [null, { cursor: null }])
      expect((await resultOf('tools/list', params))?.tools).toHaveLength(2);
    expect(await resultOf('prompts/get', { name: 'slow', arguments: null })).toMatchObject({ messages: [] });
    for (const args of [null, { text: null }]) {
      const result = await resultOf('tools/call', { name: 'Echo', arguments: args, _meta: { progressToken: null } });
      expect(result?.structuredContent).toEqual(args ?? {});
    }
  });
});

test('a client of JSON alone gets a session and a batch, and a write that it cannot confirm is refused', async () => {
  const capabilities = { elicitation: {}, roots: null };
  const hello = { protocolVersion: LEGACY, capabilities, clientInfo: { name: 'a', version: '1', title: null } };
  const session = (await send(LEGACY, 'initialize', hello, { accept: JSON_TYPE })).headers.get('mcp-session-id');
  const headers = { accept: JSON_TYPE, 'mcp-session-id': session };
  const batch = await post([{ jsonrpc: '2.0', id: 1, method: 'ping', params: null }], headers);
  expect(await batch.json()).toEqual([{ jsonrpc: '2.0', id: 1, result: {} }]);
  expect(await (await send(LEGACY, 'tools/call', { name: 'Wipe' }, headers)).text()).toContain('cannot ask');

  const asked = (await send(LEGACY, 'tools/call', { name: 'Wipe' }, { ...headers, accept: '*/*' })).body?.getReader();
  expect(new TextDecoder().decode((await asked?.read())?.value)).toContain('elicitation/create');
  await post({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } }, headers);
});

test('a subscription needs a stream', async () => {
  const listen = (accept: string) => send(MODERN, 'subscriptions/listen', { notifications: {} }, { accept });
  expect((await listen(JSON_TYPE)).status).toBe(406);
  const { headers, body } = await listen('*/*');
  expect(headers.get('content-type')).toBe(STREAM_TYPE);
  await body?.cancel();
});

test.each(['/mcp', '/mcp/'])('the path %s is served with and without its last slash', async (path) => {
  const to = createHandler({ ...options, path });
  const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const paths = ['/mcp', '/mcp/', '/mcp/?a=1', '/health/', '/mcp/other', '/'];
  const responses = await Promise.all(paths.map((given) => post(list, {}, given, to)));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200, 404, 404]);
});

test('`x-mcp-header`, which nothing would check, stops start-up', () => {
  const define = (shape: z.ZodRawShape) => () =>
    defineTool({ name: 'Route', description: 'Routes', inputSchema: shape, handler: () => 'ok' });
  const region = z.string().meta({ 'x-mcp-header': 'Region' });
  for (const to of [region, z.object({ region })]) expect(define({ to })).toThrow('x-mcp-header');
  expect(define({ 'x-mcp-header': z.string().describe('Like {"x-mcp-header":"a"}') })).not.toThrow();
});
