// The two HTTP clients.
import { EventEmitter, once } from 'node:events';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { getGlobalDispatcher, MockAgent, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rawResult } from '../server/clients.js';
import { EchoDocument, startNotesApi } from '../server/notes.js';
import { startServer } from '../server/servers.js';
import { listen } from '../support/listen.js';

const echo = (endpoint: string, options = {}) =>
  createRuntime({ endpoint, retries: 0, httpClient: 'pool', ...options }).execute(EchoDocument);
const answerOf = (text: string) => JSON.stringify({ data: { echo: text } });

test.each([
  [undefined, 0],
  ['fetch', 1],
] as const)('under `serve` with httpClient %s, the global `fetch` gets %d requests', async (httpClient, count) => {
  const { url, api } = await startServer({ httpClient });
  const spy = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => spy.mockRestore());
  await rawResult(url, 'tools/call', { name: 'Echo' });
  expect(spy.mock.calls.filter(([target]) => target === api.endpoint)).toHaveLength(count);
  expect(api.requests[0]?.headers['user-agent']).toBe('graphql-codegen-mcp');
});

test.each(['fetch', 'pool'])('on %s, a `User-Agent` of the options wins', async (httpClient) => {
  const { endpoint, requests } = await startNotesApi();
  await echo(endpoint, { httpClient, headers: { 'User-Agent': 'team/2' } });
  expect(requests[0]?.headers['user-agent']).toBe('team/2');
});

test('a browser is left to name itself', async () => {
  vi.stubGlobal('navigator', { userAgent: 'Mozilla/5.0' });
  onTestFinished(() => void vi.unstubAllGlobals());
  const own = vi.fn(fetch);
  await echo((await startNotesApi()).endpoint, { fetch: own });
  expect(own.mock.calls[0]?.[1]?.headers).not.toHaveProperty('user-agent');
});

test('the runtime calls the global `fetch`, whatever its source says', async () => {
  vi.stubGlobal('fetch', async () => new Response(answerOf('undici')));
  onTestFinished(() => void vi.unstubAllGlobals());
  const { execute } = createRuntime({ endpoint: (await startNotesApi()).endpoint });
  expect(await execute(EchoDocument)).toEqual({ echo: 'undici' });
});

test('a proxy in the environment does not pass over a global dispatcher of any name', async () => {
  const proxy = await listen((_request, response) => void response.end());
  const origin = proxy.replace('http:', 'https:');
  vi.stubEnv('https_proxy', proxy);
  const [before, agent] = [getGlobalDispatcher(), new (class Fake extends MockAgent {})()];
  setGlobalDispatcher(agent);
  onTestFinished(() => setGlobalDispatcher(before));
  agent.disableNetConnect();
  agent.get(origin).intercept({ path: '/graphql', method: 'POST' }).reply(200, answerOf('mocked'));
  expect(await createRuntime({ endpoint: `${origin}/graphql` }).execute(EchoDocument)).toEqual({
    echo: 'mocked',
  });
});

test.each(['plain', 'café я'])('the pool sends the text %s in UTF-8, and headers in Latin-1', async (text) => {
  const { endpoint, requests } = await startNotesApi();
  const { execute } = createRuntime({ endpoint, httpClient: 'pool', headers: { 'X-Name': 'José' } });
  expect(await execute(EchoDocument, { text })).toEqual({ echo: text });
  expect(requests[0]?.headers['x-name']).toBe('José');
});

test('a `host` header is ignored, as `fetch` does', async () => {
  const { endpoint, requests } = await startNotesApi();
  await echo(endpoint, { headers: { host: 'mcp.example' } });
  expect(requests[0]?.headers.host).toBe(new URL(endpoint).host);
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['Deflate', deflateRawSync],
  ['x-gzip', (text: string) => gzipSync(text).subarray(0, -8)],
  ['gzip, br', (text: string) => brotliCompressSync(gzipSync(text))],
])('an answer in %s is read, and bounded by its full size', async (encoding, compress) => {
  const text = 'é'.repeat(1000);
  const endpoint = await listen((_request, response) => {
    response.setHeader('content-encoding', encoding).end(compress(answerOf(text)));
  });
  expect(await echo(endpoint)).toEqual({ echo: text });
  await expect(echo(endpoint, { maxResponseBytes: 2000 })).rejects.toMatchObject({ kind: 'size' });
});

test.each([
  ['the pool', {}],
  ['a `fetch` option', { fetch: (url: string, init: RequestInit) => fetch(url, init) }],
])('through %s, large answers that pass the shared budget all arrive', async (_, options) => {
  const body = Buffer.from(answerOf('x'.repeat(6_000_000)));
  const endpoint = await listen((_request, response) => void response.end(body));
  const { execute } = createRuntime({ endpoint, httpClient: 'pool', ...options });
  const lengths = Array.from({ length: 16 }, async () => (await execute(EchoDocument)).echo.length);
  expect(await Promise.all(lengths)).toEqual(Array(16).fill(6_000_000));
});

test('an answer that has stalled holds up no others when they pass the budget', async () => {
  const [events, body] = [new EventEmitter(), Buffer.from(answerOf('x'.repeat(45_000_000)))];
  const endpoint = await listen((_, response) => {
    if (events.listenerCount('sent') > 0) response.write(Buffer.alloc(8_000_000), () => events.emit('sent'));
    else response.end(body, () => response.socket?.end());
  });
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const { execute } = createRuntime({
    endpoint,
    maxResponseBytes: body.length,
    timeoutMs: 600_000,
    httpClient: 'pool',
  });
  execute(EchoDocument, {}, { signal: controller.signal }).catch(() => {});
  await once(events, 'sent');
  expect((await execute(EchoDocument)).echo.length).toBe(45_000_000);
});
