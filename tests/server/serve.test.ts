import { createRequire } from 'node:module';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { CLIENTS, connect, failure, MODERN, rawRequest, rawResult, toolNames } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { eventually, serverScript, spawnServer, startServer } from './servers.js';
import { generateShop } from './shop.js';

describe.each(CLIENTS)('%s', (kind) => {
  test.each(['HTTP', 'stdio'])('lists and calls tools over %s', async (transport) => {
    const { endpoint } = await startNotesApi();
    const client = await connect(kind, transport === 'HTTP' ? (await startServer()).url : serverScript({ endpoint }));

    const echo = notes.tool('Echo');
    expect((await client.listTools()).tools.find(({ name }) => name === 'Echo')).toEqual({
      name: 'Echo',
      title: echo.config.title,
      description: 'Say it back',
      annotations: echo.config.annotations,
      inputSchema: echo.inputJsonSchema,
      outputSchema: echo.outputJsonSchema,
    });
    expect(await client.callTool({ name: 'Echo', arguments: { text: 'hi' } })).toMatchObject({
      structuredContent: { echo: 'hi' },
      content: [{ type: 'text', text: '{"echo":"hi"}' }],
    });
    expect(await client.callTool({ name: 'Echo' })).toMatchObject({ structuredContent: { echo: 'done' } });
    expect(await client.callTool({ name: 'Echo', arguments: { txet: 'hi' } })).toMatchObject(failure('valid keys'));
    await expect(client.callTool({ name: 'constructor' })).rejects.toMatchObject({ code: -32602 });
    expect(client.getInstructions()).toMatch(/Never guess.* omit an argument.* null only to clear/);
  });

  test('a denied mutation is logged, left out of the list and refused', async () => {
    const { url, api, logged } = await startServer({ mutations: ['Add'] });
    const client = await connect(kind, url);
    expect(logged()).toMatch(/`mutations`.*: Wipe$/m);
    expect(await toolNames(client)).toContain('Add');
    expect(await toolNames(client)).not.toContain('Wipe');
    expect(await client.callTool({ name: 'Wipe' })).toMatchObject(failure('does not allow'));
    expect(api.requests).toEqual([]);
  });

  test('with no `auth`, a tool that needs a scope is logged, left out and refused', async () => {
    const { url, api, logged } = await startServer();
    const client = await connect(kind, url);
    expect(logged()).toMatch(/no `auth`.*: Secret \(secrets\)$/m);
    expect(await toolNames(client)).toEqual(['Echo', 'Mine']);
    expect(await client.callTool({ name: 'Secret' })).toMatchObject(failure('needs the scope secrets'));
    expect(api.requests).toEqual([]);
  });

  test('on stdio, a cancelled call aborts its request to the API', async () => {
    const api = await startNotesApi();
    api.hold();
    const client = await connect(kind, serverScript({ endpoint: api.endpoint }));
    const params = { name: 'Echo' };
    const cancel = new AbortController();
    const options = { signal: cancel.signal };
    // SDK 1 takes a result schema before the options.
    const call = Reflect.apply(
      client.callTool,
      client,
      kind === CLIENTS[0] ? [params, undefined, options] : [params, options],
    );
    await eventually(() => expect(api.requests).toHaveLength(1));
    cancel.abort();
    await expect(call).rejects.toThrow();
    await eventually(() => expect(api.aborted).toBe(1));
  });

  test('takes a name, instructions, resources and prompts', async () => {
    const { url } = await startServer({
      name: 'notes',
      version: '2.0.0',
      instructions: 'Be brief.',
      register(server, caller) {
        server.registerResource('me', 'notes://me', {}, ({ href }) => ({
          contents: [{ uri: href, text: String(caller.headers?.get('x-user')) }],
        }));
        server.registerPrompt('tidy', {}, () => ({
          messages: [{ role: 'user', content: { type: 'text', text: 'Tidy my notes' } }],
        }));
      },
    });
    const client = await connect(kind, url, { headers: { 'x-user': 'ann' } });
    expect(client.getServerVersion()).toMatchObject({ name: 'notes', version: '2.0.0' });
    expect(client.getInstructions()).toBe('Be brief.');
    expect((await client.readResource({ uri: 'notes://me' })).contents).toMatchObject([{ text: 'ann' }]);
    expect((await client.getPrompt({ name: 'tidy' })).messages).toMatchObject([{ content: { text: 'Tidy my notes' } }]);
  });

  test('each call leaves one audit record, with no values', async () => {
    const { url, records } = await startServer();
    const client = await connect(kind, url);
    await client.callTool({ name: 'Echo', arguments: { text: 'private words' } });
    await client.callTool({ name: 'Wipe' });
    const unknown = client.callTool({ name: 'X'.repeat(200), arguments: { text: 'private words' } });
    await expect(unknown).rejects.toMatchObject({ code: -32602 });
    expect(records).toMatchObject([
      { tool: 'Echo', outcome: 'ok', durationMs: expect.any(Number) },
      { tool: 'Wipe', outcome: 'denied' },
      { tool: 'X'.repeat(128), outcome: 'unknown' },
    ]);
    expect(JSON.stringify(records)).not.toContain('private words');
  });
});

test('a tool registered behind the policy stops start-up', async () => {
  const register = (server: object) =>
    (server as { registerTool(...args: unknown[]): void }).registerTool('X', {}, () => {});
  await expect(startServer({ register })).rejects.toThrow('registerTool');
});

test('pages the list when asked to', async () => {
  const { url } = await startServer({ pageSize: 2, mutations: 'allow', listOutOfScope: true });
  const first = await rawResult(url, 'tools/list');
  expect(first.tools).toHaveLength(2);
  expect(await toolNames(await connect(MODERN, url))).toEqual(notes.toolNames);
  const response = await fetch(url, rawRequest('tools/list', { cursor: 'nonsense' }));
  expect(await response.json()).toMatchObject({ error: { code: -32602 } });
});

test('reads no schema of a tool until it is listed', async () => {
  const read: PropertyKey[] = [];
  const watched = new Proxy(notes.tool('Mine'), {
    get(tool, key) {
      read.push(key);
      return Reflect.get(tool, key);
    },
  });
  const { url } = await startServer({ tools: [notes.tool('Echo'), watched] });
  const client = await connect(CLIENTS[0], url);
  await client.callTool({ name: 'Echo' });
  expect(read.filter((key) => /schema|config/i.test(String(key)))).toEqual([]);
  await client.listTools();
  await client.listTools();
  expect(read.filter((key) => key === 'inputJsonSchema')).toHaveLength(1);
});

test('lists a tool without building the Zod schemas of its config', async () => {
  const tool = (await generateShop()).tool('Status');
  const { url } = await startServer({ tools: [tool] });
  const registered = vi.spyOn(z.globalRegistry, 'add');
  onTestFinished(() => registered.mockRestore());
  const advertised = () => registered.mock.calls.filter(([, metadata]) => metadata?.type === 'object');

  expect(await rawResult(url, 'tools/list')).toMatchObject({ tools: [{ outputSchema: tool.outputJsonSchema }] });
  expect(advertised()).toHaveLength(0);
  expect({ ...tool.config }).toHaveProperty('inputSchema');
  expect(advertised()).toHaveLength(2);
});

test.each(CLIENTS)(
  "over HTTP, %s aborts the request of the call that it cancels, and no other client's",
  async (kind) => {
    const { url, api, records } = await startServer();
    const release = api.hold();
    const cancel = new AbortController();
    const { signal } = cancel;
    // Both clients give their call the same id.
    const [leaving, staying] = [await connect(kind, url), await connect(kind, url)];
    const options = kind === 'SDK 1 on 2025-11-25' ? [undefined, { signal }] : [{ signal }];
    const cancelled = leaving.callTool({ name: 'Echo' }, ...(options as []));
    await eventually(() => expect(api.requests).toHaveLength(1));
    const kept = staying.callTool({ name: 'Echo', arguments: { text: 'kept' } });
    await eventually(() => expect(api.requests).toHaveLength(2));

    cancel.abort();
    await expect(cancelled).rejects.toThrow();
    await eventually(() => expect(api.aborted).toBe(1));
    release();
    expect(await kept).toMatchObject({ structuredContent: { echo: 'kept' } });
    expect(await leaving.callTool({ name: 'Echo' })).toMatchObject({ structuredContent: { echo: 'done' } });
    expect(records).toMatchObject([{ outcome: 'cancelled' }, { outcome: 'ok' }, { outcome: 'ok' }]);
  },
);

test('on stdio, only protocol goes to stdout, and audit records go to stderr', async () => {
  const { child, output, exited } = spawnServer({ endpoint: (await startNotesApi()).endpoint });
  child.stdin.write(`${rawRequest('tools/call', { name: 'Noisy' }).body}\n`);
  await eventually(() => expect(output.stdout).toContain('printed'));
  child.stdin.end();
  expect(await exited).toEqual([0, null]);
  expect(JSON.parse(output.stdout)).toMatchObject({ id: 1, result: { content: [{ text: 'printed' }] } });
  expect(output.stderr).toContain('from console.log\nfrom stdout.write\n');
  const records = output.stderr.split('\n').filter((line) => line.startsWith('{'));
  expect(records.map((line) => JSON.parse(line))).toMatchObject([{ tool: 'Noisy', outcome: 'ok' }]);
});

test('the CommonJS build serves too', async () => {
  const { serve } = createRequire(import.meta.url)('graphql-codegen-mcp/server');
  const { endpoint } = await startNotesApi();
  const { url, close } = await serve({ tools: [notes.tool('Echo')], endpoint, port: 0, drainTimeoutMs: 0, audit() {} });
  onTestFinished(close);
  const result = await rawResult(url, 'tools/call', { name: 'Echo' });
  expect(result.structuredContent).toEqual({ echo: 'done' });
});

test.each([
  [{ pageSize: 0 }, 'pageSize'],
  [{ path: 'mcp' }, 'path'],
  [{ allowedHosts: ['https://mcp.example'] }, 'allowedHosts'],
  [{ allowedOrigins: ['*'] }, 'allowedOrigins'],
  [{ confirmSecret: 'short' }, 'confirmSecret'],
  [{ confirm: ['Ad'] }, '`confirm` names Ad'],
  [{ confirm: 'Add' as never }, '`confirm` must be'],
  [{ prefix: 'a b' }, 'a bAdd'],
  [{ groups: [] }, 'either `tools` or `groups`'],
])('%j stops start-up', async (options, message) => {
  await expect(startServer(options)).rejects.toThrow(message);
});
