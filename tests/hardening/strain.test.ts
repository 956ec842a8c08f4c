// One caller's or one API's trouble stays its own, and values are counted by what they cost.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { createHandler } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rawRequest } from '../server/clients.js';
import { EchoDocument, notes, startNotesApi } from '../server/notes.js';
import { eventually } from '../server/servers.js';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';

const { project } = await generate({
  schema: 'scalar JSON type Query { any(value: JSON): JSON }',
  operations: '"Any" query any($value: JSON) { any(value: $value) }',
});
project.write({
  'server.mjs': `
    import { serve } from 'graphql-codegen-mcp/server';
    import { allMcpTools } from './tools.compiled.mjs';
    console.log((await serve({ tools: allMcpTools, endpoint: process.argv[2], port: 0, timeoutMs: 600_000, audit() {} })).url);`,
});

/** Gives a function that calls a fresh server with a heap of 256 MB. */
async function startSmallServer(endpoint: string) {
  const server = execa('node', ['--max-old-space-size=256', project.path('server.mjs'), endpoint], { reject: false });
  onTestFinished(() => void server.kill('SIGKILL'));
  const [url] = await once(createInterface(server.stdout), 'line');
  return async (args = {}) => (await fetch(url, rawRequest('tools/call', { name: 'Any', arguments: args }))).text();
}

/** It answers nothing until `open` is called. */
async function startHeldApi(body: string | Buffer, headers = {}) {
  const api = { arrived: 0, open() {}, endpoint: '' };
  const opened = new Promise<void>((resolve) => {
    api.open = resolve;
  });
  api.endpoint = await listen(async (request, response) => {
    await once(request.resume(), 'end');
    api.arrived++;
    await opened;
    response.writeHead(200, headers).end(body);
  });
  return api;
}

test('a fresh server survives large answers that have a long decimal', async () => {
  const api = await startHeldApi(`{"data":{"any":[3.3333333333333333${',{"a":[],"b":{}}'.repeat(60_000)}]}}`);
  const call = await startSmallServer(api.endpoint);
  const calls = Array.from({ length: 64 }, () => call());
  await eventually(() => expect(api.arrived).toBe(64));
  api.open();
  for (const answer of await Promise.all(calls)) expect(answer).toContain('bytes');
});

test('a server survives arguments of many small values, and an answer of them', async () => {
  const api = await startHeldApi(`{"data":{"any":[{}${',{}'.repeat(3_400_000)}]}}`);
  const call = await startSmallServer(api.endpoint);
  const value = Array(45_000).fill({});
  let refused = 0;
  const calls = Array.from({ length: 120 }, () => call({ value }).finally(() => refused++));
  await eventually(() => expect(refused + api.arrived).toBe(120));
  api.open();
  const outcomes = (await Promise.all(calls)).map((answer) => /Nothing was sent|too many values/.exec(answer)?.[0]);
  expect(new Set(outcomes)).toEqual(new Set(['Nothing was sent', 'too many values']));
});

test("answers that stall at one API hold up no other's", async () => {
  const stalled = Buffer.alloc(9_000_000);
  let sent = 0;
  const sick = await listen((_, response) => void response.write(stalled, () => sent++));
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const { execute } = createRuntime({ endpoint: sick, timeoutMs: 600_000 });
  for (let call = 0; call < 8; call++) execute(EchoDocument, {}, { signal: controller.signal }).catch(() => {});
  await eventually(() => expect(sent).toBeGreaterThan(3));

  const text = 'x'.repeat(5_000_000);
  const well = createRuntime({ endpoint: (await startNotesApi()).endpoint });
  expect((await well.execute(EchoDocument, { text })).echo).toHaveLength(text.length);
});

test('the event loop turns between compressed answers that arrive together', async () => {
  const body = gzipSync(JSON.stringify({ data: { echo: 'x'.repeat(1_000_000) } }));
  const api = await startHeldApi(body, { 'content-encoding': 'gzip' });
  const { execute } = createRuntime({ endpoint: api.endpoint, httpClient: 'pool' });
  let turn = 0;
  const calls = Promise.all(Array.from({ length: 10 }, () => execute(EchoDocument).then(() => turn)));
  await eventually(() => expect(api.arrived).toBe(10));
  let counter = setImmediate(function count() {
    turn++;
    counter = setImmediate(count);
  });
  onTestFinished(() => clearImmediate(counter));
  api.open();
  expect(new Set(await calls).size).toBe(10);
});

test.each([
  ['at the API', 'Echo', {}],
  ['for scripts', 'run_script', { code: 'await tools.Echo()' }],
])('one caller cannot take every place %s', async (kind, name, args) => {
  const release: (() => void)[] = [];
  const answer = () => Response.json({ data: { echo: 'done' } });
  const fetch = vi.fn((_url: string, { body }: RequestInit) =>
    String(body).includes('second') ? answer() : new Promise<Response>((end) => release.push(() => end(answer()))),
  );
  const handler = createHandler({
    tools: [notes.tool('Echo')],
    endpoint: 'http://localhost/graphql',
    maxConcurrency: kind === 'at the API' ? 4 : 64,
    auth: { verify: (token: string) => ({ sub: token }) },
    scripts: true,
    fetch,
    audit() {},
  });
  async function call(user: string, given: object): Promise<string> {
    const request = rawRequest('tools/call', { name, arguments: given }, { authorization: `Bearer ${user}` });
    return (await handler(new Request('http://localhost/mcp', request))).text();
  }
  const first = Promise.all(Array.from({ length: 4 }, () => call('first', args)));
  await eventually(() => expect(fetch).toHaveBeenCalledTimes(3));
  const second = name === 'Echo' ? { text: 'second' } : { code: 'return tools.Echo({ text: "second" })' };
  expect(await call('second', second)).toContain('done');
  fetch.mockImplementation(answer);
  for (const end of release) end();
  await first;
});
