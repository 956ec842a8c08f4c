import { buildSchema, GraphQLSchema } from 'graphql';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { defineTool } from '../define-tool/index.js';
import type { HandlerOptions } from '../options.js';
import { createHandler } from './index.js';

const endpoint = 'https://api.example/graphql?key=hidden';
const up = () => Response.json({ data: { __typename: 'Query' } });
const errors = (status: number) => () => Response.json({ errors: [{ message: 'No' }] }, { status });
const page = (status: number) => () => new Response('<html>', { status });

let logged: string[];
beforeEach(() => {
  logged = [];
  const stderr = vi.spyOn(console, 'error').mockImplementation((line) => void logged.push(line));
  return () => stderr.mockRestore();
});

function probing(options: object, path = '/ready') {
  const handler = createHandler({ ...(!('groups' in options) && { tools: [] }), ...options } as HandlerOptions);
  return async () => {
    // By address and with no token, as a balancer asks.
    const response = await handler(new Request(`http://10.1.2.3${path}`));
    return { code: response.status, ...((await response.json()) as object) };
  };
}

const perCall = { headers: () => ({ authorization: 'Bearer secret' }) };

test.each([
  ['data', up, {}, 200],
  ['a 401, where calls have credentials', page(401), perCall, 200],
  ['a 401 that calls get too', page(401), {}, 503],
  ['a 401 for the fixed headers', errors(401), { headers: { authorization: 'Bearer hidden' } }, 503],
  ['a 403, which may be for the probe alone', page(403), {}, 200],
  ['throttling', page(429), {}, 200],
  ['a refusal of unlisted text', errors(200), { persistedDocuments: 'apq' }, 200],
  ['the same as a 404', errors(404), { persistedDocuments: 'documentId' }, 200],
  ['the same as a bare 400', page(400), { persistedDocuments: 'documentId' }, 200],
  ['a sign-in page, where calls have credentials', page(302), perCall, 200],
  ['errors with a 500, where calls have credentials', errors(500), perCall, 200],
  ['a redirect that calls get too', page(302), {}, 503],
  ['a 500 that calls get too', errors(500), {}, 503],
  ['a bare 500', page(500), perCall, 503],
  ["a gateway's errors", errors(503), perCall, 503],
  ['a wrong path', page(404), perCall, 503],
  ['a web page', page(200), {}, 503],
  ['a network error', () => Promise.reject(new Error(endpoint)), {}, 503],
  ['silence', () => new Promise(() => {}), { timeoutMs: 1 }, 503],
])('an API that gives %s', async (_, fetch, options, code) => {
  const isReady = code === 200;
  const expected = { code, status: isReady ? 'ok' : 'unavailable', apis: [isReady] };
  expect(await probing({ endpoint, fetch, ...options })()).toEqual(expected);
  expect(logged).toEqual(isReady ? [] : [expect.stringContaining('The API at https://api.example fails')]);
  expect(logged.join()).not.toContain('hidden');
});

test.each([
  [401, ['key', undefined, 'key', 'key']],
  [404, ['key', undefined, 'key', 'key', 'key']],
])('fixed headers are sent once a minute, and after a failure or an unclear answer: %i', async (status, expected) => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const keys: unknown[] = [];
  let isRevoked = false;
  function fetch(_: string, { headers }: RequestInit): Response {
    const key = Object(headers)['x-api-key'];
    keys.push(key);
    return key && !isRevoked ? up() : page(key ? 401 : status)();
  }
  const ask = probing({ endpoint, fetch, headers: { 'x-api-key': 'key' } });
  for (const [waitMs, code] of [
    [0, 200],
    [5000, 200],
    [55_000, 503],
    [5000, 200],
  ] as const) {
    vi.advanceTimersByTime(waitMs);
    isRevoked = code === 503;
    expect(await ask()).toMatchObject({ code });
  }
  expect(keys).toEqual(expected);
});

test('each API gets one probe at a time, and what it showed is remembered, good or bad', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const [shop, clinic] = [vi.fn(up), vi.fn(page(502))];
  const ask = probing({
    auth: { issuer: 'https://id.example', audience: 'mcp' },
    groups: [
      { tools: [], endpoint, fetch: shop },
      { tools: [], endpoint: 'https://clinic.example', fetch: clinic },
      { tools: [], endpoint, fetch: shop },
    ],
  });
  const down = { code: 503, status: 'unavailable', apis: [true, false, true] };
  expect(await Promise.all(Array.from({ length: 20 }, ask))).toEqual(Array(20).fill(down));

  clinic.mockImplementation(up);
  vi.advanceTimersByTime(4999);
  expect(await ask()).toEqual(down);
  vi.advanceTimersByTime(1);
  expect(await ask()).toEqual({ code: 200, status: 'ok', apis: [true, true, true] });
  expect([shop.mock.calls.length, clinic.mock.calls.length]).toEqual([2, 2]);
  expect(logged).toEqual([expect.stringContaining('HTTP 502'), expect.stringContaining('answers again')]);
});

test("a probe uses no caller's limit or credentials, and leaves no record", async () => {
  const [audit, headers] = [vi.fn(), vi.fn(() => ({}))];
  const tools = [defineTool({ name: 'Say', description: 'Says', handler: () => 'said' })];
  const handler = createHandler({ tools, endpoint, fetch: up, audit, headers, rateLimit: { calls: 1 } });
  expect((await handler(new Request('http://localhost/ready'))).status).toBe(200);
  expect([audit.mock.calls, headers.mock.calls]).toEqual([[], []]);
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'Say' } });
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  expect(await (await handler(new Request('http://localhost/mcp', init))).text()).toContain('said');
});

test('a schema in this process is ready if it can be run, and its context is not asked', async () => {
  const context = vi.fn();
  expect(await probing({ schema: buildSchema('type Query { a: Int }'), context })()).toMatchObject({ code: 200 });
  expect(context).not.toHaveBeenCalled();
  expect(await probing({ schema: new GraphQLSchema({}) })()).toMatchObject({ code: 503 });
  expect(logged).toEqual([expect.stringContaining('Query root type')]);
});

test('the route can be moved or removed, and by default gives way to the health route', async () => {
  const options = { endpoint, fetch: page(502), allowedHosts: 'any' };
  expect(await probing({ ...options, readyPath: '/up' }, '/up')()).toMatchObject({ code: 503 });
  expect(await probing({ ...options, readyPath: false })()).toMatchObject({ code: 404 });
  expect(await probing({ ...options, healthPath: '/ready' })()).toEqual({ code: 200, status: 'ok' });
  expect(() => probing({ ...options, readyPath: '/health/' })).toThrow('`readyPath` has the same path as `healthPath`');
});
